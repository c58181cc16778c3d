// A stand-in for DSH 0.2, which could not be run. It offers a plugin only what that generation's source
// offers, and fails wherever that source fails. It runs no tool: a move says what its result is.
import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'

/**
 * @typedef {{ tool: string, args: object, text?: string, value?: object } | { closing: string }} Move
 * @typedef {{ told: string[], decisions: any[], steps: number }} Turn
 */

const CURRENT_FORMAT = 4

export class StandIn {
  /** @type {Map<string, Function[]>} */
  #listeners = new Map()
  /** @type {Map<string, any>} */
  #agents = new Map()
  /** @type {Map<object, string>} */
  #folders = new Map()
  /** @type {Map<string, any>} */
  tools = new Map()
  /** What the plugins after the guard decide about a call. */
  laterDecision = { kind: 'allow' }
  model = 'deepseek-v4-flash'

  /** @param {string} workspace @param {'web' | 'headless'} profile */
  constructor(workspace, profile) {
    this.workspace = workspace
    /** @type {Record<string, object | undefined>} there is no apiProxy */
    const services = {
      agents: this.#agents,
      approval: { effectivePolicy: () => 'ask' },
      typertGateway: {},
      sessionController: profile === 'web' ? {} : undefined,
      workingDirectory: { get: (/** @type {object} */ session) => this.#folders.get(session) ?? workspace },
    }
    this.ctx = {
      on: (/** @type {string} */ seam, /** @type {Function} */ listener) => {
        this.#listeners.set(seam, [...this.#listeners.get(seam) ?? [], listener])
      },
      get: (/** @type {string} */ name) => services[name],
      tools: {
        register: (/** @type {any} */ tool) => {
          assert(tool.output?.render && tool.parameters, 'a tool needs its parameters and its output')
          this.tools.set(tool.name, tool)
        },
      },
    }
  }

  /**
   * There is no agent/session-start, and a session has no list of events.
   * @param {{ version?: number, parent?: any, source?: string }} options
   */
  async create({ version = CURRENT_FORMAT, parent, source = 'startup' } = {}) {
    const lineage = parent ? { origin: 'subagent', parentSession: parent.session.header.id } : {}
    const session = {
      header: Object.freeze({ version, id: `session-${randomUUID()}`, cwd: this.workspace, ...lineage }),
      requestHeader: () => undefined,
      snapshotEvents: () => assert.fail('snapshotEvents is deprecated'),
    }
    /** @type {object[]} */
    const inbox = []
    const agent = { session, inbox, turns: 0, options: { model: 'deepseek-v4-flash' }, steer: inbox.push.bind(inbox) }
    this.#agents.set(session.header.id, agent)
    for (const listener of this.#listeners.get('agent/created') ?? []) {
      assert.equal(await listener({ agent, source }), undefined, 'a listener of agent/created must return nothing')
    }
    return agent
  }

  /** The header keeps the old folder. @param {any} agent @param {string} folder */
  move(agent, folder) {
    this.#folders.set(agent.session, folder)
  }

  /** @param {any} agent @param {string} type @param {object} data */
  emit(agent, type, data) {
    for (const listener of this.#listeners.get('session/event') ?? []) listener(agent.session, { type, data })
  }

  /**
   * Plays the moves until one closes the turn and is not sent back.
   * @param {any} agent @param {object} prompt @param {Move[]} moves
   * @returns {Promise<Turn>}
   */
  async turn(agent, prompt, ...moves) {
    const turn = ++agent.turns
    /** @type {Turn} */
    const played = { told: [], decisions: [], steps: 0 }
    agent.inbox.push(prompt)
    for (const move of moves) {
      const messages = agent.inbox.splice(0)
      const step = { agent, messages, turn, step: ++played.steps, modelSelection: { model: this.model } }
      const entered = await this.#chain('agent/pre-step', [step], { kind: 'enter', messages })
      for (const entering of entered.messages) checkSource(agent.session.header, entering)
      const blocks = entered.messages.flatMap((/** @type {any} */ entering) => entering.content)
      played.told.push(blocks.map((/** @type {any} */ block) => block.text).join('\n'))

      const content = 'closing' in move ? [{ type: 'text', text: move.closing }] : [{ type: 'tool-call' }]
      const reasoning = { type: 'reasoning', text: 'Thinking.' }
      this.emit(agent, 'assistant/message', { message: { content: [reasoning, ...content] } })
      if ('tool' in move) {
        played.decisions.push(await this.#call(agent, move))
        continue
      }
      for (const listener of this.#listeners.get('agent/turn-stopping') ?? []) await listener({ agent, turn })
      if (agent.inbox.length === 0) return played
    }
    return assert.fail(`the turn went on after its last move: ${JSON.stringify(agent.inbox)}`)
  }

  /** @param {any} agent @param {{ tool: string, args: object, text?: string, value?: object }} move */
  async #call(agent, { tool, args, text = 'done', value }) {
    const call = Object.freeze({ agent, name: tool, arguments: Object.freeze(args), callId: randomUUID() })
    const decision = await this.#chain('tools/pre-execute', [call], this.laterDecision)
    const isError = decision.kind !== 'allow'
    const output = isError ? `Error: ${decision.reason}` : await this.tools.get(tool)?.execute(args, call) ?? text
    const result = { isError, content: [{ type: 'text', text: output }], value }
    await this.#chain('tools/post-execute', [call, result], { kind: 'accept' })
    return { ...decision, output }
  }

  /** @param {string} seam @param {object[]} args @param {object} last @returns {Promise<any>} */
  #chain(seam, args, last) {
    const listeners = [...this.#listeners.get(seam) ?? []]
    const next = async () => listeners.length > 0 ? listeners.shift()?.(...args, next) : last
    return next()
  }
}

/** @param {{ version: number }} header @param {any} message */
function checkSource({ version }, { id, role, source }) {
  assert(id && role === 'user', 'a message needs its id and role')
  if (version >= CURRENT_FORMAT) assert.notEqual(source.kind, 'plugin', 'format 4 refuses the source kind "plugin"')
  else assert(!source.kind.startsWith('plugin:'), 'a custom source kind makes an older log unopenable')
}

/** @param {string} kind @param {string[]} texts */
export function message(kind, ...texts) {
  return { id: randomUUID(), role: 'user', content: texts.map(text => ({ type: 'text', text })), source: { kind } }
}
