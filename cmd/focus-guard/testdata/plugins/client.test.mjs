// How the module named by $CLIENT keeps its child, against the real fg named by $FG. No command here is run.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import process from 'node:process'
import { test } from 'node:test'

const { clientFor } = await import(process.env.CLIENT ?? '')

/**
 * A program that notes each start, does what `before` says, and becomes fg.
 * @param {string} before
 */
function mount(before = '') {
  const folder = mkdtempSync(join(tmpdir(), 'client-'))
  const program = join(folder, 'fg')
  const install = (/** @type {string} */ lines) => {
    const script = `#!/bin/sh\necho "$1 $$" >> "$0.starts"\n${lines}\nexec "$FG" "$@"\n`
    writeFileSync(`${program}.new`, script, { mode: 0o755 })
    renameSync(`${program}.new`, program)
  }
  install(before)
  const commands = { hook: [program, 'hook', '--host', 'dsh'], serve: [program, 'serve', '--host', 'dsh'] }
  const event = (/** @type {string} */ command) =>
    ({ seam: 'pre-execute', header: { id: folder, cwd: folder }, name: 'bash', arguments: { command } })
  const starts = () => readFileSync(`${program}.starts`, 'utf8').trim().split('\n').map(line => line.split(' '))
  return {
    program, install, commands, event,
    consult: (/** @type {string} */ command) => clientFor(commands).consult(event(command)),
    started: () => starts().map(([verb]) => verb).join(' '),
    child: () => Number(starts().findLast(([verb]) => verb === 'serve')?.[1]),
  }
}

/** @param {{ consult(command: string): Promise<any> }} guard */
async function assertGuards(guard) {
  assert.match((await guard.consult('git push --force # 推送')).deny, /\[FocusGuard\]/)
  const { deny, outage } = await guard.consult('ls')
  assert.equal(deny ?? outage, undefined)
}

test('one child answers every event, each to its own asker', async () => {
  const guard = mount()
  const commands = ['ls', 'git push -f', 'pwd', `echo ${'字'.repeat(200_000)}; git push -f`]
  const verdicts = await Promise.all(commands.map(guard.consult))
  assert.deepEqual(verdicts.map(verdict => Boolean(verdict.deny)), [false, true, false, true])
  assert.equal(guard.started(), 'serve')
})

test('a child that dies costs no verdict, and is replaced', async () => {
  const guard = mount()
  await assertGuards(guard)
  process.kill(guard.child(), 'SIGKILL')
  await assertGuards(guard)
  assert.equal(guard.started(), 'serve hook serve')
})

test('a new program gets a new child, and a missing one keeps the old', async () => {
  const guard = mount()
  await assertGuards(guard)
  guard.install('# the next release')
  await assertGuards(guard)
  rmSync(guard.program)
  await assertGuards(guard)
  assert.equal(guard.started(), 'serve serve')
})

for (const [fault, lines] of [['exits', 'exit 1'], ['talks nonsense', 'echo hello; exec cat']]) {
  test(`the hook stands in for a child that ${fault}`, async () => {
    const guard = mount(`if [ "$1" = serve ]; then ${lines}; fi`)
    await assertGuards(guard)
    assert.equal(guard.started(), 'serve hook hook')
  })
}

test('the hook stands in for a child that hangs', async t => {
  const guard = mount()
  await assertGuards(guard)
  process.kill(guard.child(), 'SIGSTOP')
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const verdict = guard.consult('git push --force')
  t.mock.timers.tick(15_000)
  t.mock.timers.reset()
  assert.match((await verdict).deny, /\[FocusGuard\]/)
})

test('with no program there is a warning, and no denial', async () => {
  const guard = mount()
  rmSync(guard.program)
  const { deny, outage } = await guard.consult('git push --force')
  assert.equal(deny, undefined)
  assert.match(outage, /calls are going unchecked/)
})

test('the child sees a change of the environment', async t => {
  const guard = mount()
  const switchFile = `${guard.program}.switches`
  assert.equal((await guard.consult(`ls; touch ${switchFile}`)).deny?.match(/guard itself/) ?? null, null)
  process.env.USE_CODEX_STATE = switchFile
  t.after(() => delete process.env.USE_CODEX_STATE)
  assert.match((await guard.consult(`touch ${switchFile}`)).deny, /guard itself/)
  assert.equal(guard.started(), 'serve')
})

test('the child does not keep its host alive', () => {
  const { commands, event } = mount()
  const host = `const { clientFor } = await import(process.env.CLIENT)
    console.log((await clientFor(${JSON.stringify(commands)}).consult(${JSON.stringify(event('git push -f'))})).deny)`
  const args = ['--input-type=module', '-e', host]
  assert.match(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 60_000 }), /FocusGuard/)
})
