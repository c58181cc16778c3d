// What DSH loads after `dsh plugin add`: the plugin that `install dsh` writes, with this package's programs.
import { homedir } from 'node:os'
import { join } from 'node:path'
import { apply as applyPlugin } from './dsh-plugin.mjs'
import { programPath } from './programs.mjs'

export { inject, name } from './dsh-plugin.mjs'

function ownCommands() {
  const home = ['--home', join(homedir(), '.focus-guard')]
  const asPlugin = ['--host', 'dsh', '--tag', 'plugin', ...home]
  return {
    hook: [programPath('fg'), 'hook', ...asPlugin],
    serve: [programPath('fg'), 'serve', ...asPlugin],
    tool: [programPath('focus-guard'), 'tool', ...home],
  }
}

/**
 * Without the programs this throws, and DSH does not start: better than starting unguarded.
 * @param {Parameters<typeof applyPlugin>[0]} ctx @param {Partial<Parameters<typeof applyPlugin>[1]>} [config]
 */
export function apply(ctx, config) {
  applyPlugin(ctx, { ...ownCommands(), ...config })
}
