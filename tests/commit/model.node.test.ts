// MODEL_RUNS sets the number of sequences, and MODEL_SEED picks others.
import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { runTasks, stubPage } from './model/page.js'
import { Shop } from './model/Shop.js'

const numRuns = Number(process.env.MODEL_RUNS ?? 2000)
const seed = Number(process.env.MODEL_SEED ?? 1)

const weights = {
  prepare: 5,
  edit: 3,
  discard: 1,
  commit: 4,
  commitPlain: 2,
  startCommit: 4,
  pressSend: 2,
  approve: 5,
  decline: 1,
  passkey: 3,
  cancel: 3,
  succeed: 4,
  fail: 2,
  swap: 1,
  navigate: 1,
  unmount: 1,
  signOut: 1,
  timeOut: 2,
}

/** An operation, its choice, and how many tasks run before the next one cuts in. */
const step = fc.tuple(
  fc.constantFrom(...Object.entries(weights).flatMap(([name, n]) => Array(n).fill(name))),
  fc.nat(3),
  fc.constantFrom(Infinity, Infinity, Infinity, 0, 1, 3),
)
const guards = fc.record({
  authorize: fc.boolean(),
  verify: fc.boolean(),
  asyncConfirm: fc.boolean(),
})

const { stackTraceLimit } = Error

beforeAll(async () => {
  stubPage()
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  // The core loads its call flow and its validator on first use, which takes real time.
  const shop = new Shop({})
  for (const operation of ['render', 'prepare', 'commit']) {
    shop[operation](0)
    await runTasks()
    await vi.dynamicImportSettled()
    await runTasks()
  }
  await shop.close()
  // Each refusal is an error object, and their stacks would take much of the time.
  Error.stackTraceLimit = 0
})

afterAll(() => {
  Error.stackTraceLimit = stackTraceLimit
  vi.useRealTimers()
})

test(
  'in any interleaving, what the person approved is what runs, once',
  { timeout: 0 },
  async () => {
    const logged = vi.spyOn(console, 'error')
    const outcomes = {}
    let executions = 0

    async function play(guards, steps) {
      const shop = new Shop(guards)
      await runTasks()
      for (const [operation, choice, tasks] of steps) {
        await shop[operation](choice)
        await runTasks(tasks)
      }
      await shop.close()
      const { faults, journal, started } = shop.witness
      if (faults.length) throw new Error(faults.join('; '))
      for (const { outcome } of journal) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
      executions += started.size
    }

    const steps = fc.array(step, { maxLength: 30, size: 'max' })
    await fc.assert(fc.asyncProperty(guards, steps, play), { numRuns, seed })

    if (process.env.MODEL_RUNS) console.log({ numRuns, seed, executions, outcomes })
    expect(logged).not.toHaveBeenCalled()
    // The invariants would also hold for a core that never ran anything.
    expect(Object.keys(outcomes)).toEqual(
      expect.arrayContaining(
        'ok busy cancelled conflict declined expired failed outcome_unknown stale unavailable'.split(
          ' ',
        ),
      ),
    )
  },
)
