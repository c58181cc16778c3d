// FocusGuard's plugin for DSH, written by `focus-guard install dsh`.
//
// It decides nothing: it hands each of DSH's seams to `fg hook` and applies the
// answer. A plugin that throws stops DSH from booting or fails the turn, so
// every fault here becomes a warning and DSH goes on.
import { execFile, execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'

/**
 * The parts of DSH that are used here.
 * @typedef {{ type: string, text?: string }} Block
 * @typedef {{ id: string, role: string, content: Block[], source?: { kind: string, plugin?: string } }} Message
 * @typedef {{ id: string, origin?: string, parentSession?: string }} Header
 * @typedef {{ type: string, data: any }} SessionEvent
 * @typedef {{ header: Header, events: SessionEvent[], requestHeader(): { config?: object } | undefined }} Session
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
 * @typedef {{ hook: string[], tool: string[] }} Config the two command lines
 * @typedef {{ deny?: string, ask?: string, sendBack?: string }} Verdict
 * @typedef {{ started: Promise<unknown>, notes: string[], sentBackIn?: number, warned?: boolean }} State
 */

export const name = 'focus-guard'
export const inject = ['tools']

// DSH would wait for ever. The guard's own watchdog answers long before this.
const HOOK_TIMEOUT_MS = 30_000
const DENIED = 2

/** @param {Context} ctx @param {Config} config */
export function apply(ctx, config) {
  const guard = new Guard(ctx, config)
  attempt('listening to DSH', () => listen(ctx, guard))
  attempt('registering the tools', () => registerTools(ctx, guard))
}

/** @param {Context} ctx @param {Guard} guard */
function listen(ctx, guard) {
  ctx.on('agent/session-start', (/** @type {{ agent: Agent, source: string }} */ { agent, source }) => {
    attempt('starting a session', () => guard.start(agent, source))
  })

  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    if (event.type !== 'compaction/end' || event.data?.error) return
    attempt('reporting a compaction', () => guard.start(ctx.get('agents')?.get(session.header.id) ?? { session }, 'compact'))
  })

  ctx.on('agent/pre-step', async (/** @type {{ agent: Agent, messages: Message[] }} */ { agent, messages }, /** @type {Next} */ next) => {
    await attempt('reading the prompts', () => guard.hear(agent, messages))
    const step = await next()
    return await attempt('adding the notes', () => guard.annotate(agent, step)) ?? step
  })

  ctx.on('tools/pre-execute', async (/** @type {Call} */ call, /** @type {Next} */ next) => {
    const verdict = await attempt('checking a call', () => guard.consult(call.agent, { seam: 'pre-execute', ...describe(call) }))
    if (verdict?.deny) return { kind: 'deny', reason: verdict.deny }
    // The later plugins get their say even before an ask, or a yes would override their denial.
    const others = await next()
    return verdict?.ask && others?.kind !== 'deny' ? { kind: 'ask', reason: verdict.ask } : others
  })

  ctx.on('tools/post-execute', async (/** @type {Call} */ call, /** @type {Result} */ result, /** @type {Next} */ next) => {
    await attempt('reporting a result', () => guard.consult(call.agent, { seam: 'post-execute', ...describe(call), result: outcome(result) }))
    return next()
  })

  ctx.on('agent/turn-stopping', async (/** @type {{ agent: Agent, turn: number }} */ { agent, turn }) => {
    await attempt('checking a closing', () => guard.close(agent, turn))
  })
}

/** @param {Context} ctx @param {Guard} guard */
function registerTools(ctx, guard) {
  const [program, ...args] = guard.config.tool
  // Synchronous, so that the first request already offers the tools.
  const listed = execFileSync(program, [...args, 'list'], { encoding: 'utf8', timeout: HOOK_TIMEOUT_MS, windowsHide: true })
  for (const tool of JSON.parse(listed)) {
    ctx.tools.register({
      ...tool,
      output: { schema: { type: 'string' }, render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: 'text', text }] },
      execute: (/** @type {unknown} */ _args, /** @type {Call} */ call) => guard.runTool(call),
    })
  }
}

class Guard {
  /** @type {WeakMap<Session, State>} */
  #states = new WeakMap()
  /** @type {Map<string, string>} each subagent's root session */
  #roots = new Map()

  /** @param {Context} ctx @param {Config} config */
  constructor(ctx, config) {
    this.ctx = ctx
    this.config = config
  }

  /**
   * DSH does not wait for a session's start, so the next step does.
   * @param {Agent} agent @param {string} source
   */
  start(agent, source) {
    const state = this.#state(agent)
    state.started = state.started.then(() => attempt('starting a session', () => this.consult(agent, { seam: 'session-start', source })))
  }

  /**
   * Messages go one at a time, so that a person's words stay apart from a notice.
   * @param {Agent} agent @param {Message[]} messages
   */
  async hear(agent, messages) {
    await this.#state(agent).started
    for (const message of messages) {
      if (message.source?.plugin !== name) await this.consult(agent, { seam: 'pre-step', messages: [message] })
    }
  }

  /**
   * Adds the notes gathered since the last step to this one.
   * @param {Agent} agent @param {{ kind: string, messages: Message[] }} step
   */
  async annotate(agent, step) {
    const state = this.#state(agent)
    await state.started
    if (step.kind !== 'enter' || state.notes.length === 0) return step
    return { ...step, messages: [...step.messages, ...state.notes.splice(0).map(userMessage)] }
  }

  /** @param {Agent} agent @param {number} turn */
  async close(agent, turn) {
    const state = this.#state(agent)
    const alreadyBlocked = state.sentBackIn === turn
    const last = agent.session.events.findLast(event => event.type === 'assistant/message')
    /** @type {Block[] | undefined} */
    const blocks = last?.data.message.content
    const lastAssistantText = blocks?.filter(block => block.type === 'text').map(block => block.text).join('')
    const { sendBack } = await this.consult(agent, { seam: 'turn-stopping', turn, alreadyBlocked, lastAssistantText })
    if (!sendBack) return
    state.sentBackIn = turn
    agent.steer(userMessage(sendBack))
  }

  /**
   * Sends one seam to the hook. Notes wait for the agent's next step.
   * @param {Agent | undefined} agent @param {object} seam
   * @returns {Promise<Verdict>}
   */
  async consult(agent, seam) {
    const { status, stdout, stderr } = await run(this.config.hook, { ...seam, ...this.#identify(agent) }, { timeout: HOOK_TIMEOUT_MS })
    if (status !== 0 && status !== DENIED) {
      this.#reportOutage(agent, stderr)
      return {}
    }
    const answer = stdout.startsWith('{') ? JSON.parse(stdout) : {}
    const { additionalContext, permissionDecision, permissionDecisionReason } = answer.hookSpecificOutput ?? {}
    if (answer.systemMessage) console.error(answer.systemMessage)
    if (additionalContext && agent) this.#state(agent).notes.push(additionalContext)
    return {
      deny: status === DENIED ? stderr : undefined,
      ask: permissionDecision === 'ask' ? permissionDecisionReason : undefined,
      sendBack: answer.decision === 'block' ? answer.reason : undefined,
    }
  }

  /**
   * An abort reaches the program as SIGTERM, and it ends whatever it started.
   * @param {Call} call
   */
  async runTool(call) {
    const envelope = { seam: 'pre-execute', ...describe(call), ...this.#identify(call.agent) }
    const { status, stdout, stderr } = await run([...this.config.tool, 'run', call.name], envelope, { signal: call.signal })
    if (status !== 0) throw new Error(stderr)
    return stdout
  }

  /** @param {Agent | undefined} agent */
  #identify(agent) {
    if (!agent) return {}
    const { session, options } = agent
    return {
      header: session.header,
      rootSession: this.#rootOf(session.header),
      options,
      requestConfig: session.requestHeader()?.config,
      permissionMode: this.#dialogReachesPerson(session) ? 'ask' : 'no-approval',
    }
  }

  /** @param {Header} header */
  #rootOf({ id, origin, parentSession }) {
    if (origin !== 'subagent' || !parentSession) return id
    const root = this.#roots.get(parentSession) ?? parentSession
    this.#roots.set(id, root)
    return root
  }

  /**
   * Anywhere else DSH refuses an ask at once, and tells the model that the user did.
   * @param {Session} session
   */
  #dialogReachesPerson(session) {
    return session.header.origin !== 'subagent' &&
      this.ctx.get('apiProxy') !== undefined &&
      this.ctx.get('approval')?.effectivePolicy?.(session) === 'ask'
  }

  /**
   * Said in the conversation too, as the web page shows no terminal.
   * @param {Agent | undefined} agent @param {string} cause
   */
  #reportOutage(agent, cause) {
    const state = agent && this.#state(agent)
    if (state?.warned) return
    const warning = `[FocusGuard] The guard did not answer, so calls are going unchecked (${cause}). The user can run \`focus-guard doctor\`.`
    console.error(warning)
    if (!state) return
    state.warned = true
    state.notes.push(warning)
  }

  /** @param {Agent} agent */
  #state({ session }) {
    const state = this.#states.get(session) ?? { started: Promise.resolve(), notes: [] }
    this.#states.set(session, state)
    return state
  }
}

/** @param {Call} call */
function describe(call) {
  return { name: call.name, arguments: call.arguments, callId: call.callId }
}

/**
 * Leaves out the rest of a result's value, which can hold whole files.
 * @param {Result} result
 */
function outcome({ isError, content, value }) {
  const { kind, exitCode, signal, timedOut, aborted } = value ?? {}
  return { isError, content: content.filter(block => block.type === 'text'), value: { kind, exitCode, signal, timedOut, aborted } }
}

/** @param {string} text @returns {Message} */
function userMessage(text) {
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: name } }
}

/**
 * Runs a program with JSON on its stdin. The status is not a number if it never ran or was killed.
 * @param {string[]} argv @param {object} input @param {{ timeout?: number, signal?: AbortSignal }} limits
 * @returns {Promise<{ status: unknown, stdout: string, stderr: string }>}
 */
function run([program, ...args], input, limits) {
  const payload = JSON.stringify(input)
  return new Promise(resolve => {
    const child = execFile(program, args, { ...limits, maxBuffer: Infinity, windowsHide: true }, (error, stdout, stderr) => {
      resolve({ status: error ? error.code : 0, stdout, stderr: stderr.trim() || (error?.message ?? '') })
    })
    child.stdin?.on('error', () => {}).end(payload)
  })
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
