// Finds the native programs, which npm installs as an optional dependency for this system alone.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import process from 'node:process'

/** @param {'fg' | 'focus-guard'} name */
export function programPath(name) {
  const system = `@focus-guard/${process.platform}-${process.arch}`
  try {
    const manifest = createRequire(import.meta.url).resolve(`${system}/package.json`)
    return join(dirname(manifest), process.platform === 'win32' ? `${name}.exe` : name)
  } catch {
    throw new Error(`${system} is not installed. Install again without leaving out optional dependencies. ` +
      'There are programs for Linux, macOS and Windows, on x64 and arm64.')
  }
}
