// Times the DSH plugin's whole answer to a call, with its child and with a hook for each call, in turn.
// Its arguments are the plugin, fg, a command and the number of rounds. It prints both medians, in ms.
import { performance } from 'node:perf_hooks'
import process from 'node:process'
import { pathToFileURL } from 'node:url'

const [file, fg, command, rounds] = process.argv.slice(2)
const plugin = await import(pathToFileURL(file).href)
const agent = { session: { header: { id: 's', cwd: process.cwd() }, requestHeader: () => undefined } }

/** @param {object} commands */
function mount(commands) {
  const seams = new Map()
  const noTools = [process.execPath, '--print', '"[]"']
  plugin.apply({ on: seams.set.bind(seams), get: () => undefined }, { ...commands, tool: noTools })
  return { check: seams.get('tools/pre-execute'), times: /** @type {number[]} */ ([]) }
}

const hook = [fg, 'hook', '--host', 'dsh']
const ways = [mount({ hook, serve: [fg, 'serve', '--host', 'dsh'] }), mount({ hook })]
for (let round = 0; round < Number(rounds); round++) {
  // In turns of 20, since a process that has just forked is slow for a while.
  for (const { check, times } of ways.flatMap(way => Array(20).fill(way))) {
    const began = performance.now()
    const decision = await check({ agent, name: 'bash', arguments: { command }, callId: `call-${round}` }, async () => 'passed')
    times.push(performance.now() - began)
    if (decision !== 'passed') throw new Error(decision.reason)
  }
}
console.log(...ways.map(({ times }) => times.sort((a, b) => a - b)[times.length >> 1]))
