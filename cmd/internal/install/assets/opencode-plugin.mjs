// FocusGuard's plugin for OpenCode, written by `focus-guard install opencode`.
//
// It decides nothing: it hands each of OpenCode's hooks to the guard and applies
// the answer. OpenCode takes any exception before a tool for a denial, so every
// fault here becomes a warning, and only the guard's own denial is thrown.
import process from 'node:process'
import { isMainThread } from 'node:worker_threads'

import { clientFor, Sessions } from './guard-client.mjs'

/**
 * The parts of OpenCode that are used here.
 * @typedef {{ type: string, id?: string, text?: string, synthetic?: boolean }} Part
 * @typedef {{ id: string, agent?: string, model?: { providerID: string, modelID: string, variant?: string } }} Message
 * @typedef {{ id: string, parentID?: string, directory?: string }} SessionInfo
 * @typedef {{ tool: string, sessionID: string, callID: string, args?: unknown }} Call
 * @typedef {{ output?: string, content?: Part[], metadata?: any, isError?: boolean }} Result
 * @typedef {{ type: string, properties: any }} BusEvent
 * @typedef {{ client: any, directory: string }} Context
 */

/**
 * @typedef {{ root: string, directory: string, unknown?: boolean }} Place where a session stands
 * @typedef {{ messageID: string, texts: string[], isClosing: boolean }} Step one answer of the model
 * @typedef {object} State
 * @property {Place} [place]
 * @property {Promise<unknown>} queue what OpenCode reported without waiting
 * @property {string[]} notes for the next prompt or result
 * @property {Set<string>} running the calls that were let through and have not ended
 * @property {Message} [prompt] the latest
 * @property {Step} [step] the latest
 * @property {boolean} [textComesLast] the provider ends an answer's text only after naming its calls
 * @property {boolean} [sentBack] in this turn
 * @property {boolean} [warned]
 */

// Set in the agent's shell, so that an OpenCode which the agent starts knows that no person is typing.
const AGENT_SHELL = 'FOCUS_GUARD_AGENT_SHELL'
const PROVIDERS_WHOSE_TEXT_COMES_LAST = ['@ai-sdk/openai-compatible']
// After these reasons for a step's end, OpenCode takes another.
const UNFINISHED = ['tool-calls', 'unknown']

/** @param {Context} context @param {import('./guard-client.mjs').Commands} commands */
export function hooksFor(context, commands) {
  const guard = new Guard(context, commands)
  return {
    'event': (/** @type {{ event: BusEvent }} */ { event }) =>
      guard.attempt('following a session', () => guard.observe(event)),

    'chat.message': (/** @type {any} */ input, /** @type {any} */ output) =>
      guard.attempt('reading a prompt', () => guard.hear(input.sessionID, output)),

    'chat.params': (/** @type {any} */ input) => guard.attempt('noting the provider', () => guard.noteProvider(input)),

    'shell.env': (/** @type {Partial<Call>} */ input, /** @type {{ env: Record<string, string> }} */ output) =>
      guard.attempt('marking the shell', () => {
        if (input.callID) output.env[AGENT_SHELL] = '1' // the person's own terminal has no call
      }),

    'tool.execute.before': async (/** @type {Call} */ call, /** @type {{ args: unknown }} */ output) => {
      const denial = await guard.attempt('checking a call', () => guard.check(call, output.args))
      if (denial) throw new Error(denial)
    },

    'tool.execute.after': (/** @type {Call} */ call, /** @type {Result} */ result) =>
      guard.attempt('reporting a result', () => guard.report(call, result)),

    'experimental.text.complete': (/** @type {any} */ input, /** @type {{ text: string }} */ output) =>
      guard.attempt('checking a closing', () => guard.noteText(input.sessionID, input.messageID, output.text)),

    // `opencode run` exits as soon as the turn ends, and the guard must hear which request the closing showed.
    'dispose': () => guard.finish(),
  }
}

class Guard {
  #states = new Sessions(() => /** @type {State} */ ({ queue: Promise.resolve(), notes: [], running: new Set() }))
  /** @type {Set<Promise<unknown>>} */
  #unfinished = new Set()
  #startedByAgent = Boolean(process.env[AGENT_SHELL])

  /** @param {Context} context @param {import('./guard-client.mjs').Commands} commands */
  constructor({ client, directory }, commands) {
    this.client = client
    this.directory = directory
    this.commands = commands
  }

  /** @param {BusEvent} event */
  observe(event) {
    const { type, properties: { sessionID, info, part } = {} } = event
    if (type === 'session.created') {
      this.#later(info.id, () => this.#start(info, event))
    } else if (type === 'session.compacted') {
      this.#later(sessionID, () => this.#consult(sessionID, { hook: 'event', input: event }))
    } else if (type === 'message.updated' && info.summary === true) {
      this.#step(info.sessionID, info.id).isClosing = false // a compaction's summary
    } else if (type === 'message.part.updated' && part.type === 'tool') {
      this.#observeCall(event, part)
    } else if (type === 'message.part.updated' && part.type === 'step-finish' && !UNFINISHED.includes(part.reason)) {
      this.#later(part.sessionID, () => this.#close(part.sessionID, part.messageID, false))
    }
  }

  /**
   * A tool that fails gets no `tool.execute.after`.
   * @param {BusEvent} event @param {any} part
   */
  #observeCall(event, { sessionID, messageID, callID, state }) {
    if (state.status === 'pending' || state.status === 'running') this.#step(sessionID, messageID).isClosing = false
    if (state.status === 'error' && this.#states.get(sessionID).running.delete(callID)) {
      this.#later(sessionID, () => this.#consult(sessionID, { hook: 'event', input: event }))
    }
  }

  /** @param {string} sessionID @param {{ message: Message, parts: Part[] }} prompt */
  async hear(sessionID, { message, parts }) {
    const state = this.#states.get(sessionID)
    const texts = parts.filter(part => part.type === 'text')
    if (texts.length > 0 && texts.every(isOwn)) return
    await state.queue
    state.prompt = message
    state.sentBack = false
    const { unknown } = await this.#placeOf(sessionID)
    const source = this.#startedByAgent ? 'agent-shell' : unknown ? 'unknown' : undefined
    const input = { sessionID, agent: message.agent } // the agent "plan" is OpenCode's plan mode
    await this.#consult(sessionID, { hook: 'chat.message', source, input, output: { parts: texts } })
    if (state.notes.length === 0 || parts.length === 0) return
    const id = `${parts[parts.length - 1].id}fg` // parts are ordered by id
    const note = { id, sessionID, messageID: message.id, type: 'text', text: takeNotes(state), synthetic: true }
    parts.push(note)
  }

  /** @param {{ sessionID: string, agent: string, model: { api?: { npm?: string } } }} request */
  noteProvider({ sessionID, agent, model }) {
    const state = this.#states.get(sessionID)
    if (agent !== state.prompt?.agent) return // a title or a summary, which may use another model
    state.textComesLast = PROVIDERS_WHOSE_TEXT_COMES_LAST.includes(model.api?.npm ?? '')
  }

  /**
   * Returns the denial, if there is one.
   * @param {Call} call @param {unknown} args
   */
  async check(call, args) {
    const state = this.#states.get(call.sessionID)
    await state.queue
    const before = { hook: 'tool.execute.before', input: call, output: { args } }
    const { deny, ask } = await this.#consult(call.sessionID, before)
    if (deny || ask) return deny || ask // a plugin cannot open OpenCode's dialog
    state.running.add(call.callID)
    return undefined
  }

  /** @param {Call} call @param {Result} [result] */
  async report(call, result = {}) {
    const state = this.#states.get(call.sessionID)
    state.running.delete(call.callID)
    // The rest of the metadata repeats the output, or holds whole files.
    const metadata = { exit: result.metadata?.exit, background: result.metadata?.background }
    const content = result.content?.filter(part => part.type === 'text')
    const output = { output: result.output, content, isError: result.isError, metadata }
    await this.#consult(call.sessionID, { hook: 'tool.execute.after', input: call, output })
    if (state.notes.length === 0) return
    if (result.content) result.content.push({ type: 'text', text: takeNotes(state) })
    else if (typeof result.output === 'string') result.output += `\n\n${takeNotes(state)}`
  }

  /**
   * This is the last hook that OpenCode waits for in a turn, but it does not say whether calls will follow.
   * Where that is known already the closing is checked now, and elsewhere when the step has ended.
   * @param {string} sessionID @param {string} messageID @param {string} text
   */
  async noteText(sessionID, messageID, text) {
    const state = this.#states.get(sessionID)
    this.#step(sessionID, messageID).texts.push(text)
    if (!state.textComesLast) return
    await state.queue
    await this.#close(sessionID, messageID, true)
  }

  /** @param {string} sessionID @param {string} messageID @param {boolean} turnIsHeld */
  async #close(sessionID, messageID, turnIsHeld) {
    const state = this.#states.get(sessionID)
    const step = this.#step(sessionID, messageID)
    if (!step.isClosing) return
    step.isClosing = false
    const output = { text: step.texts.join('\n') }
    const closing = { hook: 'experimental.text.complete', input: { sessionID, messageID }, output }
    const { sendBack } = await this.#consult(sessionID, { ...closing, sentBack: state.sentBack })
    if (!sendBack) return
    state.sentBack = true
    // Without these, OpenCode goes on with its default agent and model: in build mode, though the person chose plan.
    const { agent, model } = state.prompt ?? {}
    const body = { agent, model, variant: model?.variant, parts: [{ type: 'text', text: sendBack, synthetic: true }] }
    const path = { id: sessionID }
    // A turn that is held finds the message by itself, and waiting for its reply here would never end.
    const { error } = await (turnIsHeld
      ? this.client.session.prompt({ path, body: { ...body, noReply: true } })
      : this.client.session.promptAsync({ path, body })) ?? {}
    if (error) throw new Error(JSON.stringify(error))
  }

  /** @param {string} sessionID @param {string} messageID */
  #step(sessionID, messageID) {
    const state = this.#states.get(sessionID)
    if (state.step?.messageID !== messageID) state.step = { messageID, texts: [], isClosing: true }
    return state.step
  }

  /**
   * Sends one hook to the guard. Notes wait for the session's next prompt or result.
   * @param {string} sessionID @param {object} hook
   */
  async #consult(sessionID, hook) {
    const state = this.#states.get(sessionID)
    const { root, directory } = await this.#placeOf(sessionID)
    const event = { ...hook, rootSession: root, directory, model: state.prompt?.model }
    const verdict = await clientFor(this.commands).consult(event)
    if (verdict.outage && !state.warned) {
      state.warned = true
      state.notes.push(verdict.outage)
      this.#tell(verdict.outage)
    }
    if (verdict.notice) this.#tell(verdict.notice)
    if (verdict.note) state.notes.push(verdict.note)
    return verdict
  }

  /** @param {SessionInfo} info @param {BusEvent} event */
  async #start(info, event) {
    const root = info.parentID ? (await this.#placeOf(info.parentID)).root : info.id
    const place = this.#states.get(info.id).place = { root, directory: info.directory ?? this.directory }
    await this.#consult(info.id, { hook: 'event', input: event })
    return place
  }

  /**
   * Only its creation says whose subagent a session is. One that began in an earlier process is looked up.
   * @param {string} id @returns {Promise<Place>}
   */
  async #placeOf(id) {
    const { place } = this.#states.get(id)
    if (place) return place
    const found = await this.attempt('looking up a session', () => this.client.session.get({ path: { id } }))
    if (!found?.data) return { root: id, directory: this.directory, unknown: true }
    return this.#start(found.data, { type: 'session.resumed', properties: { sessionID: id } })
  }

  /**
   * OpenCode does not wait for its events to be handled, so the session's next hook does.
   * @param {string} sessionID @param {() => unknown} action
   */
  #later(sessionID, action) {
    const state = this.#states.get(sessionID)
    const done = state.queue = state.queue.then(() => this.attempt('reporting an event', action))
    this.#unfinished.add(done)
    done.then(() => this.#unfinished.delete(done))
  }

  async finish() {
    await Promise.all(this.#unfinished)
  }

  /**
   * The full-screen interface runs plugins in a worker, where writing to the terminal would spoil its picture.
   * @param {string} message
   */
  async #tell(message) {
    if (isMainThread) console.error(message)
    try {
      await this.client.tui.showToast({ body: { message, variant: 'warning' } })
    } catch {
      // There is no other way to the person.
    }
  }

  /**
   * @template T
   * @param {string} what @param {() => T} action
   * @returns {Promise<Awaited<T> | undefined>}
   */
  async attempt(what, action) {
    try {
      return await action()
    } catch (error) {
      this.#tell(`[FocusGuard] ${what} failed: ${error}`)
      return undefined
    }
  }
}

/** @param {Part} part */
function isOwn({ synthetic, text }) {
  return synthetic === true && text?.startsWith('[FocusGuard]') === true
}

/** @param {State} state */
function takeNotes(state) {
  return state.notes.splice(0).join('\n')
}
