// FocusGuard's plugin for DSH, written by `focus-guard install dsh`.
//
// It decides nothing: it hands each of DSH's seams to the guard and applies the
// answer. A plugin that throws stops DSH from booting or fails the turn, so
// every fault here becomes a warning and DSH goes on.
//
// One file serves DSH 0.1 and 0.2. It goes by what DSH offers, never by its version number.
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'

import { clientFor, HOOK_TIMEOUT_MS, run, Sessions } from './guard-client.mjs'

/**
 * The parts of DSH that are used here.
 * @typedef {{ type: string, text?: string }} Block
 * @typedef {{ id: string, role: string, content: Block[], source?: { kind: string, plugin?: string } }} Message
 * @typedef {{ id: string, version?: number, origin?: string, parentSession?: string }} Header
 * @typedef {{ type: string, data: any }} SessionEvent
 * @typedef {{ header: Header, events?: SessionEvent[], requestHeader(): { config?: object } | undefined }} Session
 * @typedef {{ session: Session, options?: object, steer(message: Message): void }} Agent
 * @typedef {{ agent?: Agent, name: string, arguments: unknown, callId: string, signal?: AbortSignal }} Call
 * @typedef {{ isError: boolean, content: Block[], value?: any }} Result
 * @typedef {() => Promise<any>} Next
 * @typedef {object} Context
 * @property {(seam: string, handler: (...args: any[]) => unknown) => void} on
 * @property {(service: string) => any} get
 * @property {{ register(tool: object): void }} tools
 */

/**
 * @typedef {import('./guard-client.mjs').Commands & { tool: string[] }} Config
 * @typedef {{ agent: Agent, source?: string }} Start
 * @typedef {{ agent: Agent, messages: Message[], modelSelection?: object }} Step
 * @typedef {object} State
 * @property {Promise<unknown>} started
 * @property {string[]} notes for the next step
 * @property {string} [root] a subagent's root session
 * @property {string} [lastAnswer]
 * @property {number} [sentBackIn] a turn
 * @property {boolean} [warned]
 */

export const name = 'focus-guard'
export const inject = ['tools']

// From this log format on, DSH refuses the source kind "plugin". An older log cannot be migrated with any other.
const FIRST_FORMAT_WITH_OWN_KINDS = 4
const OWN_KIND = `plugin:${name}`
// The web profile mounts one of these, and no other profile does.
const WEB_SERVICES = ['apiProxy', 'sessionController']

/** @param {Context} ctx @param {Config} config */
export function apply(ctx, config) {
  const guard = new Guard(ctx, config)
  attempt('listening to DSH', () => listen(ctx, guard))
  attempt('registering the tools', () => registerTools(ctx, guard))
}

/** @param {Context} ctx @param {Guard} guard */
function listen(ctx, guard) {
  // DSH 0.1 fires both, and gives only the first a source. 0.2 fires only the second, and must get nothing back.
  for (const seam of ['agent/session-start', 'agent/created']) {
    ctx.on(seam, (/** @type {Start} */ { agent, source }) => {
      if (source) attempt('starting a session', () => guard.start(agent, source))
    })
  }

  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    attempt('following a session', () => guard.observe(session, event))
  })

  ctx.on('agent/pre-step', async (/** @type {Step} */ step, /** @type {Next} */ next) => {
    await attempt('reading the prompts', () => guard.hear(step))
    const decision = await next()
    return await attempt('adding the notes', () => guard.annotate(step.agent, decision)) ?? decision
  })

  ctx.on('tools/pre-execute', async (/** @type {Call} */ call, /** @type {Next} */ next) => {
    if (guard.displaced.has(call.name)) return { kind: 'deny', reason: displacedReason(call.name) }
    const verdict = await attempt('checking a call', () => guard.consult(call.agent, beforeCall(call)))
    if (verdict?.deny) return { kind: 'deny', reason: verdict.deny }
    // The later plugins get their say even before an ask, or a yes would override their refusal.
    const others = await next()
    return verdict?.ask && !['deny', 'cancel'].includes(others?.kind) ? { kind: 'ask', reason: verdict.ask } : others
  })

  /** @param {Call} call @param {Result} result @param {Next} next */
  const reportResult = async (call, result, next) => {
    await attempt('reporting a result', () => guard.consult(call.agent, afterCall(call, result)))
    return next()
  }
  ctx.on('tools/post-execute', reportResult)

  ctx.on('agent/turn-stopping', async (/** @type {{ agent: Agent, turn: number }} */ { agent, turn }) => {
    await attempt('checking a closing', () => guard.close(agent, turn))
  })
}

/** @param {Context} ctx @param {Guard} guard */
function registerTools(ctx, guard) {
  const [program, ...args] = guard.config.tool
  // Synchronous, so that the first request already offers the tools.
  const limits = { timeout: HOOK_TIMEOUT_MS, windowsHide: true }
  const listed = execFileSync(program, [...args, 'list'], { encoding: 'utf8', ...limits })
  const render = (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: 'text', text }]
  for (const tool of JSON.parse(listed)) {
    guard.displaced.add(tool.name)
    attempt(`registering ${tool.name}`, () => {
      ctx.tools.register({
        ...tool,
        output: { schema: { type: 'string' }, render },
        execute: (/** @type {unknown} */ _args, /** @type {Call} */ call) => guard.runTool(call),
      })
      guard.displaced.delete(tool.name)
    })
  }
}

/** @param {string} tool */
const displacedReason = tool =>
  `[FocusGuard] Another plugin, such as dsh-use-codex, holds the name ${tool}, and would run it unguarded. ` +
  'Tell the user to remove that plugin; `focus-guard doctor` says how.'

class Guard {
  /** The guard's tools whose names another plugin took first. @type {Set<string>} */
  displaced = new Set()
  #states = new Sessions(() => /** @type {State} */ ({ started: Promise.resolve(), notes: [] }))

  /** @param {Context} ctx @param {Config} config */
  constructor(ctx, config) {
    this.ctx = ctx
    this.config = config
  }

  /**
   * DSH need not wait for a session's start, since the next step does.
   * @param {Agent} agent @param {string} source
   */
  start(agent, source) {
    const state = this.#state(agent.session)
    const report = () => this.consult(agent, { seam: 'session-start', source })
    state.started = state.started.then(() => attempt('starting a session', report))
  }

  /**
   * DSH 0.2 lets no plugin look back at a session's events, and neither generation has a seam for compaction.
   * @param {Session} session @param {SessionEvent} event
   */
  observe(session, { type, data }) {
    if (type === 'assistant/message') {
      this.#state(session).lastAnswer = textBlocks(data.message.content).map(block => block.text).join('')
    } else if (type === 'compaction/end' && !data?.error) {
      this.start(this.ctx.get('agents')?.get(session.header.id) ?? { session }, 'compact')
    }
  }

  /**
   * Messages go one at a time, so that a person's words stay apart from a notice.
   * @param {Step} step
   */
  async hear({ agent, messages, modelSelection }) {
    await this.#state(agent.session).started
    for (const message of messages) {
      if (!isOwn(message)) await this.consult(agent, { seam: 'pre-step', messages: [message], modelSelection })
    }
  }

  /**
   * Adds the notes gathered since the last step to this one.
   * @param {Agent} agent @param {{ kind: string, messages: Message[] }} decision
   */
  async annotate({ session }, decision) {
    const state = this.#state(session)
    await state.started
    if (decision.kind !== 'enter' || state.notes.length === 0) return decision
    const notes = state.notes.splice(0).map(note => ownMessage(session, note))
    return { ...decision, messages: [...decision.messages, ...notes] }
  }

  /** @param {Agent} agent @param {number} turn */
  async close(agent, turn) {
    const state = this.#state(agent.session)
    const alreadyBlocked = state.sentBackIn === turn
    const closing = { seam: 'turn-stopping', turn, alreadyBlocked, lastAssistantText: state.lastAnswer }
    const { sendBack } = await this.consult(agent, closing)
    if (!sendBack) return
    state.sentBackIn = turn
    agent.steer(ownMessage(agent.session, sendBack))
  }

  /**
   * Sends one seam to the guard. Notes wait for the agent's next step.
   * @param {Agent | undefined} agent @param {object} seam
   */
  async consult(agent, seam) {
    const verdict = await clientFor(this.config).consult({ ...seam, ...await this.#identify(agent) })
    if (verdict.outage) this.#reportOutage(agent, verdict.outage)
    if (verdict.notice) console.error(verdict.notice)
    if (verdict.note && agent) this.#state(agent.session).notes.push(verdict.note)
    return verdict
  }

  /**
   * An abort reaches the program as SIGTERM, and it ends whatever it started.
   * @param {Call} call
   */
  async runTool(call) {
    const payload = JSON.stringify({ ...beforeCall(call), ...await this.#identify(call.agent) })
    const argv = [...this.config.tool, 'run', call.name]
    const { status, stdout, stderr } = await run(argv, payload, { signal: call.signal })
    if (status !== 0) throw new Error(stderr)
    return stdout
  }

  /** @param {Agent | undefined} agent */
  async #identify(agent) {
    if (!agent) return {}
    const { session, options } = agent
    // A service that fails must not leave the call unjudged.
    const cwd = await attempt('finding the folder', () => this.ctx.get('workingDirectory')?.get(session))
    const canAsk = await attempt('finding the dialog', () => this.#dialogReachesPerson(session))
    const isPlanning = await attempt('finding the mode', () => this.#isPlanning(agent))
    return {
      header: session.header,
      rootSession: this.#rootOf(session),
      cwd,
      options,
      requestConfig: session.requestHeader()?.config,
      permissionMode: isPlanning ? 'plan' : canAsk ? 'ask' : 'no-approval',
    }
  }

  /**
   * The web profile's presets keep the service to themselves. It only reads the session's events.
   * @param {Agent} agent
   */
  #isPlanning(agent) {
    return this.ctx.get('planMode')?.get(agent).active ??
      agent.session.events?.filter(event => event.type === 'plan/mode').pop()?.data.active
  }

  /** @param {Session} session */
  #rootOf(session) {
    const { id, origin, parentSession } = session.header
    if (origin !== 'subagent' || !parentSession) return id
    return this.#state(session).root ??= this.#states.get(parentSession).root ?? parentSession
  }

  /**
   * Anywhere else DSH refuses an ask at once, and tells the model that the user did.
   * @param {Session} session
   */
  #dialogReachesPerson(session) {
    return session.header.origin !== 'subagent' &&
      WEB_SERVICES.some(service => this.ctx.get(service) !== undefined) &&
      this.ctx.get('approval')?.effectivePolicy?.(session) === 'ask'
  }

  /**
   * Said in the conversation too, as the web page shows no terminal.
   * @param {Agent | undefined} agent @param {string} warning
   */
  #reportOutage(agent, warning) {
    const state = agent && this.#state(agent.session)
    if (state?.warned) return
    console.error(warning)
    if (!state) return
    state.warned = true
    state.notes.push(warning)
  }

  /** @param {Session} session */
  #state(session) {
    return this.#states.get(session.header.id)
  }
}

/** @param {Call} call */
function beforeCall(call) {
  return { seam: 'pre-execute', name: call.name, callId: call.callId, arguments: call.arguments }
}

/**
 * Leaves out the rest of a result's value, which can hold whole files.
 * @param {Call} call @param {Result} result
 */
function afterCall(call, { isError, content, value }) {
  const { kind, exitCode, signal, timedOut, aborted } = value ?? {}
  const result = { isError, content: textBlocks(content), value: { kind, exitCode, signal, timedOut, aborted } }
  return { ...beforeCall(call), seam: 'post-execute', result }
}

/** @param {Block[]} content */
function textBlocks(content) {
  return content.filter(block => block.type === 'text')
}

/** @param {Session} session @param {string} text @returns {Message} */
function ownMessage(session, text) {
  const hasOwnKinds = (session.header.version ?? 0) >= FIRST_FORMAT_WITH_OWN_KINDS
  const source = hasOwnKinds ? { kind: OWN_KIND } : { kind: 'plugin', plugin: name }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

/** @param {Message} message */
function isOwn({ source }) {
  return source?.kind === OWN_KIND || source?.plugin === name
}

/**
 * @template T
 * @param {string} what @param {() => T} action
 * @returns {Promise<Awaited<T> | undefined>}
 */
async function attempt(what, action) {
  try {
    return await action()
  } catch (error) {
    console.error(`[FocusGuard] ${what} failed: ${error}`)
    return undefined
  }
}
