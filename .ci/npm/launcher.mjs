#!/usr/bin/env node
// The command focus-guard. Hosts never come this way: `install` gives them the native fg.
import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import process from 'node:process'
import { programPath } from './programs.mjs'

/** @param {unknown} error */
function fail(error) {
  console.error(`focus-guard: ${error instanceof Error ? error.message : error}`)
  process.exit(1)
}

try {
  const child = spawn(programPath('focus-guard'), process.argv.slice(2), { stdio: 'inherit' })
  // The terminal sends the child its own interrupt, and the child decides when to end.
  process.on('SIGINT', () => {})
  for (const signal of /** @type {const} */ (['SIGTERM', 'SIGHUP'])) process.on(signal, () => child.kill(signal))
  child.on('error', fail)
  child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status))
} catch (error) {
  fail(error)
}
