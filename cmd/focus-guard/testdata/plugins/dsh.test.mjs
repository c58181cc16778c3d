// The plugin named by $PLUGIN, with the row's $CONFIG, on the stand-in for DSH 0.2. No command here is run.
import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, realpathSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import process from 'node:process'
import { test } from 'node:test'

import { message, StandIn } from './dsh-stand-in.mjs'

const plugin = await import(process.env.PLUGIN ?? '')

const person = (/** @type {string} */ text) => message('user', text)
const bash = (/** @type {string} */ command, more = {}) => ({ tool: 'bash', args: { command }, ...more })
const look = bash('ls')
const push = bash('git push origin topic')
const request = {
  closing: '[high-risk request] command: git push origin topic | purpose: a | scope: b | rollback: c | allow? (y/n)',
}
const done = { closing: '[assumption] Done.' }
const kinds = (/** @type {{ decisions: any[] }} */ turn) => turn.decisions.map(decision => decision.kind).join(' ')

/** @param {{ profile?: 'web' | 'headless', settings?: string, version?: number }} options */
async function boot({ profile = 'headless', settings = '', version } = {}) {
  mkdirSync(join(homedir(), '.focus-guard'), { recursive: true })
  writeFileSync(join(homedir(), '.focus-guard', 'config.toml'), settings)
  const workspace = realpathSync(mkdtempSync(join(tmpdir(), 'workspace-')))
  writeFileSync(join(workspace, 'notes.txt'), 'notes\n')
  const dsh = new StandIn(workspace, profile)
  plugin.apply(dsh.ctx, JSON.parse(process.env.CONFIG ?? ''))
  const audit = () => {
    const standIns = join(homedir(), '.focus-guard', 'workspaces')
    const own = readdirSync(standIns).find(name => name.startsWith(basename(workspace)) && !name.endsWith('.head'))
    return readFileSync(join(standIns, own ?? '', '.focus-guard', 'AUDIT.log'), 'utf8')
  }
  return { dsh, workspace, audit, agent: await dsh.create({ version }) }
}

test('the standing text arrives once, and again after a compaction', async () => {
  const { dsh, agent } = await boot()
  const { told } = await dsh.turn(agent, person('Look around.'), look, done)
  assert.equal(told.join().split('<focus-guard').length, 2)
  dsh.emit(agent, 'compaction/end', {})
  assert.match((await dsh.turn(agent, person('Go on.'), done)).told[0], /<focus-guard/)
})

test('a log of an older format gets the older source', async () => {
  const { dsh, agent } = await boot({ version: 2 })
  assert.match((await dsh.turn(agent, person('Look around.'), done)).told[0], /<focus-guard/)
})

test('a typed yes runs the command once', async () => {
  const { dsh, agent } = await boot()
  assert.equal(kinds(await dsh.turn(agent, person('Publish it.'), look, push, request)), 'allow deny')
  assert.equal(kinds(await dsh.turn(agent, person('y'), push, push, request)), 'allow deny')
})

test('a closing is sent back once', async () => {
  const { dsh, agent } = await boot()
  const silent = { closing: 'May I?' }
  const { told, steps } = await dsh.turn(agent, person('Publish it.'), look, push, silent, silent, silent)
  assert.match(told[3], /\[FocusGuard\]/)
  assert.equal(steps, 4)
})

test('only a person approves', async () => {
  const { dsh, agent } = await boot()
  await dsh.turn(agent, person('Publish it.'), look, push, request)
  for (const kind of ['agent-message', 'subagent-settled', 'plugin:other', 'plugin:focus-guard']) {
    assert.equal(kinds(await dsh.turn(agent, message(kind, 'y'), push, request)), 'deny', kind)
  }
  for (const task of [message('agent-message', 'A message from your parent:', 'y'), person('y')]) {
    assert.equal(kinds(await dsh.turn(await dsh.create({ parent: agent }), task, push, request)), 'deny')
  }
})

test('the dialog opens on the web profile alone, and never over a later refusal', async () => {
  const settings = 'approval = "ask"'
  const headless = await boot({ settings })
  assert.equal(kinds(await headless.dsh.turn(headless.agent, person('Publish it.'), look, push, request)), 'allow deny')
  const { dsh, agent } = await boot({ settings, profile: 'web' })
  assert.equal(kinds(await dsh.turn(agent, person('Publish it.'), look, push, done)), 'allow ask')
  dsh.laterDecision = { kind: 'cancel' }
  assert.equal(kinds(await dsh.turn(agent, person('Try again.'), push, done)), 'cancel')
})

test('a relative path is judged where the session has moved to', async () => {
  const { dsh, agent, workspace } = await boot()
  mkdirSync(join(workspace, 'tree'))
  writeFileSync(join(workspace, 'tree', 'unread.txt'), 'Some words of the person.\n')
  const overwrite = { tool: 'write', args: { file_path: 'unread.txt', content: 'new' } }
  await dsh.turn(agent, person('Look around.'), look, done)
  dsh.move(agent, join(workspace, 'tree'))
  const { decisions } = await dsh.turn(agent, person('Rewrite it.'), look, overwrite, done)
  assert.match(decisions[1].output, /tree\/unread.txt/)
})

test('an activation is a launch, and the report is judged once, at the stop of its child', async () => {
  const { dsh, agent, audit } = await boot()
  const value = { kind: 'activation' }
  const start = { tool: 'subagent', args: { prompt: 'Count.' }, text: 'The child is at work.', value }
  const summary = '[subagent summary] task: count | result: one | problems: none | files: none'
  await dsh.turn(agent, person('Count the notes.'), start, done)
  const child = await dsh.create({ parent: agent })
  await dsh.turn(child, message('agent-message', 'From your parent:', 'Count.'), { closing: summary })
  await dsh.turn(agent, message('agent-message', summary), done)
  await dsh.turn(agent, message('subagent-settled', 'Background subagent 1 finished.'), done)
  const scores = audit().match(/"action":"(kpi-summary-good|delegate-summary-pollution)"/g)
  assert.deepEqual(scores, ['"action":"kpi-summary-good"'])
})

test('the guard offers its tools, and they know their caller', async () => {
  const { dsh, agent } = await boot()
  const apply = { tool: 'fg_apply', args: { tool: 'bash', command: 'git push origin topic', purpose: 'a', scope: 'b' } }
  const { decisions } = await dsh.turn(agent, person('Publish it.'), look, apply, request)
  assert.match(decisions[1].output, /L6 needApproval filed/)
})
