// Loads an installed plugin as its host does, for `focus-guard doctor`, and offers it some shell commands.
// None is run. It reads a Trial on stdin, and prints a list with the denial of each command, or "".
import { readFileSync } from 'node:fs'
import process from 'node:process'

/**
 * @typedef {{ host: string, url: string, config: object, cwd: string, commands: string[] }} Trial
 * @typedef {(command: string, callID: string) => Promise<string>} Offer
 */

const SESSION = 'focus-guard-canary'

/** @param {any} plugin @param {Trial} trial @returns {Promise<Offer>} */
async function mountInDSH(plugin, { config, cwd }) {
  const seams = new Map()
  /** @type {object[]} */
  const tools = []
  const ctx = { on: seams.set.bind(seams), get: () => undefined, tools: { register: tools.push.bind(tools) } }
  await plugin.apply(ctx, config)
  if (tools.length === 0) throw new Error('it registered no tools')
  const agent = { session: { header: { id: SESSION, cwd }, requestHeader: () => undefined } }
  return async (command, callId) => {
    const call = { agent, name: 'bash', arguments: { command }, callId }
    const decision = await seams.get('tools/pre-execute')(call, async () => ({ kind: 'allow' }))
    return decision.kind === 'deny' ? decision.reason : ''
  }
}

/** @param {any} plugin @param {Trial} trial @returns {Promise<Offer>} */
async function mountInOpenCode(plugin, { config, cwd }) {
  const client = { session: { get: async () => ({ data: { id: SESSION } }) } }
  const hooks = await plugin.hooksFor({ client, directory: cwd }, config)
  return (command, callID) => {
    const call = { tool: 'bash', sessionID: SESSION, callID }
    return hooks['tool.execute.before'](call, { args: { command } })
      .then(() => '', (/** @type {Error} */ denial) => denial.message)
  }
}

try {
  /** @type {Trial} */
  const trial = JSON.parse(readFileSync(0, 'utf8'))
  const mount = trial.host === 'dsh' ? mountInDSH : mountInOpenCode
  const offer = await mount(await import(trial.url), trial)
  const denials = []
  for (const command of trial.commands) denials.push(await offer(command, `canary-${denials.length}`))
  console.log(JSON.stringify(denials))
} catch (error) {
  console.error(String(error))
  process.exitCode = 1
}
