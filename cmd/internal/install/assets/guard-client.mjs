// How FocusGuard's plugins reach the guard: through one `fg serve` child, and
// through `fg hook` whenever that child cannot answer.
import { execFile, spawn } from 'node:child_process'
import { statSync } from 'node:fs'
import process from 'node:process'

/**
 * @typedef {{ hook: string[], serve?: string[] }} Commands
 * @typedef {{ status: unknown, stdout: string, stderr: string }} Answer what a hook printed, and how it ended
 * @typedef {object} Verdict
 * @property {string} [deny] why the call must not run
 * @property {string} [ask] what the host's own dialog should ask
 * @property {string} [sendBack] why the closing is refused
 * @property {string} [note] for the model
 * @property {string} [notice] for the person
 * @property {string} [outage] a warning that the guard did not answer
 */

// Neither host limits a plugin's time. The guard's own watchdog answers well before these.
const SERVE_TIMEOUT_MS = 15_000
export const HOOK_TIMEOUT_MS = 30_000
// How long `fg hook` stands in after a child that never answered.
const RETRY_AFTER_MS = 60_000
const DENIED = 2
const REMEMBERED_SESSIONS = 2000

/** @type {Map<string, Client>} */
const clients = new Map()

/**
 * A host applies a plugin again when it reloads, or opens another project. All of them share one child.
 * @param {Commands} commands
 */
export function clientFor({ hook, serve }) {
  const key = JSON.stringify([hook, serve])
  const client = clients.get(key) ?? new Client({ hook, serve })
  clients.set(key, client)
  return client
}

class Client {
  #commands
  /** @type {Child | undefined} */
  #child

  /** @param {Commands} commands */
  constructor(commands) {
    this.#commands = commands
  }

  /** @param {object} event @returns {Promise<Verdict>} */
  async consult(event) {
    const payload = JSON.stringify(event)
    const served = await this.#currentChild()?.send(payload)
    return verdictOf(served ?? await run(this.#commands.hook, payload, { timeout: HOOK_TIMEOUT_MS }))
  }

  #currentChild() {
    const { serve } = this.#commands
    if (!serve) return undefined
    const build = buildOf(serve[0])
    // While the program is missing, as in the middle of an upgrade, the old child goes on guarding.
    if (build && (this.#child?.build !== build || this.#child.mayRestart())) {
      this.#child?.retire()
      this.#child = new Child(serve, build)
    }
    return this.#child
  }
}

/** One `fg serve`. It never keeps its host alive, and ends when the host's end of the pipe closes. */
class Child {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #process
  /** @type {Map<number, (answer?: Answer) => void>} */
  #waiting = new Map()
  #environment = JSON.stringify(process.env)
  #unfinishedLine = ''
  #lastId = 0
  #hasAnswered = false
  /** @type {number | undefined} */
  #endedAt

  /** @param {string[]} argv @param {string} build */
  constructor([program, ...args], build) {
    this.build = build
    try {
      const child = this.#process = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true })
      child.on('error', () => this.#end()).on('close', () => this.#end())
      child.stdin.on('error', () => this.#end())
      child.stdout.setEncoding('utf8').on('data', text => this.#read(text)).on('error', () => this.#end())
      for (const handle of /** @type {{ unref?(): void }[]} */ ([child, child.stdin, child.stdout])) handle.unref?.()
    } catch {
      this.#end()
    }
  }

  /**
   * Resolves to nothing if this child cannot answer.
   * @param {string} payload @returns {Promise<Answer | undefined>}
   */
  async send(payload) {
    if (this.#endedAt !== undefined) return undefined
    const id = ++this.#lastId
    const environment = JSON.stringify(process.env)
    const changed = environment === this.#environment ? '' : `"env":${environment},`
    return new Promise(resolve => {
      const late = setTimeout(() => this.#end(), SERVE_TIMEOUT_MS)
      this.#waiting.set(id, answer => {
        clearTimeout(late)
        this.#waiting.delete(id)
        resolve(answer)
      })
      this.#process?.stdin?.write(`{"id":${id},${changed}"payload":${payload}}\n`)
    })
  }

  mayRestart() {
    if (this.#endedAt === undefined) return false
    return this.#hasAnswered || Math.abs(Date.now() - this.#endedAt) > RETRY_AFTER_MS
  }

  /** The child answers what it has been asked, and exits. */
  retire() {
    if (this.#endedAt === undefined) this.#process?.stdin?.end()
  }

  /** @param {string} text */
  #read(text) {
    const lines = (this.#unfinishedLine + text).split('\n')
    this.#unfinishedLine = lines.pop() ?? ''
    try {
      for (const line of lines) {
        const answer = JSON.parse(line)
        const settle = this.#waiting.get(answer.id)
        if (!settle) throw new Error('an answer to no question')
        this.#hasAnswered = true
        settle(answer)
      }
    } catch {
      this.#end()
    }
  }

  #end() {
    this.#endedAt ??= Date.now()
    this.#process?.kill('SIGKILL')
    for (const settle of this.#waiting.values()) settle()
  }
}

/**
 * Changes when the file is replaced, and is empty while there is none.
 * @param {string} program
 */
function buildOf(program) {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(program)
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`
  } catch {
    return ''
  }
}

/** @param {Answer} answer @returns {Verdict} */
function verdictOf({ status, stdout, stderr }) {
  if (status !== 0 && status !== DENIED) {
    return {
      outage: `[FocusGuard] The guard did not answer, so calls are going unchecked (${stderr.trim()}). ` +
        'The user can run `focus-guard doctor`.',
    }
  }
  const reply = stdout.startsWith('{') ? JSON.parse(stdout) : {}
  const { additionalContext, permissionDecision, permissionDecisionReason } = reply.hookSpecificOutput ?? {}
  /** @param {string} decision */
  const reasonFor = decision => permissionDecision === decision ? permissionDecisionReason : undefined
  return {
    deny: status === DENIED ? stderr.trim() || '[FocusGuard] refused' : reasonFor('deny'),
    ask: reasonFor('ask'),
    sendBack: reply.decision === 'block' ? reply.reason : undefined,
    note: additionalContext,
    notice: reply.systemMessage,
  }
}

/**
 * Runs a program to its end. The status is not a number if it never ran or was killed.
 * @param {string[]} argv @param {string} input @param {{ timeout?: number, signal?: AbortSignal }} limits
 * @returns {Promise<Answer>}
 */
export function run([program, ...args], input, limits) {
  return new Promise(resolve => {
    const options = { ...limits, maxBuffer: Infinity, windowsHide: true }
    try {
      const child = execFile(program, args, options, (error, stdout, stderr) => {
        resolve({ status: error ? error.code : 0, stdout, stderr: stderr.trim() || (error?.message ?? '') })
      })
      child.stdin?.on('error', () => {}).end(input)
    } catch (error) {
      resolve({ status: undefined, stdout: '', stderr: String(error) })
    }
  })
}

/**
 * What a plugin knows of each session. A host may live for months, so the longest unused are forgotten.
 * @template T
 */
export class Sessions {
  /** @type {Map<string, T>} */
  #known = new Map()
  #create

  /** @param {() => T} create */
  constructor(create) {
    this.#create = create
  }

  /** @param {string} id */
  get(id) {
    const state = this.#known.get(id) ?? this.#create()
    this.#known.delete(id)
    this.#known.set(id, state)
    if (this.#known.size > REMEMBERED_SESSIONS) this.#known.delete(this.#known.keys().next().value ?? id)
    return state
  }
}
