// MODEL_RUNS sets the number of sequences, and MODEL_SEED picks others.
import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { stubPage } from './model/page.js'
import { runTasks } from './model/time.js'
import { Visit } from './model/Visit.js'

const numRuns = Number(process.env.MODEL_RUNS ?? 1000)
const seed = Number(process.env.MODEL_SEED ?? 1)

const everywhere = {
  commitPlain: 3,
  startCommit: 7,
  hang: 1,
  approve: 5,
  decline: 2,
  passkey: 3,
  cancel: 2,
  succeed: 4,
  fail: 4,
  swap: 1,
  switchTicket: 1,
  navigate: 3,
  route: 2,
  unmount: 1,
  signOut: 1,
  timeOut: 2,
  freeze: 2,
  reload: 1,
  approveLate: 4,
  waitForOutcome: 3,
  open: 2,
  redirect: 1,
}
/** The person only answers requests. */
const alone = { open: 5, redirect: 3, route: 3, prepare: 5, startCommit: 3, succeed: 2, timeOut: 1 }
const onDraft = { prepare: 5, edit: 3, discard: 1, commit: 4, pressSend: 4 }
const onForm = { fillForm: 5, typeInForm: 4, submitForm: 4 }

function sequences(weights, form, isAlone = false) {
  const setup = fc.record({
    form: fc.constant(form),
    isAlone: fc.constant(isAlone),
    fillChangesUrl: form ? fc.boolean() : fc.constant(false),
    authorize: fc.boolean(),
    verify: fc.boolean(),
    asyncConfirm: fc.boolean(),
    storage: fc.constantFrom(true, true, false),
    // What moves on when the router sets out: the URL, nothing, or the URL and `location`.
    router: fc.constantFrom('urlFirst', 'urlLast', 'locationFirst'),
  })
  // An operation, its choice, and how many tasks run before the next one cuts in.
  const step = fc.tuple(
    fc.constantFrom(...Object.entries(weights).flatMap(([name, n]) => Array(n).fill(name))),
    fc.nat(3),
    fc.constantFrom(Infinity, Infinity, Infinity, 0, 1, 3),
  )
  return fc.tuple(setup, fc.array(step, { maxLength: 25, size: 'max' }))
}

// A form needs a DOM, which is slow, so only a share of the sequences have one.
const sequence = fc.oneof(
  { weight: 7, arbitrary: sequences({ ...everywhere, ...onDraft }, false) },
  { weight: 1, arbitrary: sequences({ ...everywhere, ...onForm }, true) },
  { weight: 1, arbitrary: sequences(alone, false, true) },
)

/** The invariants would also hold for a core that never ran anything, so these must all come up. */
const CASES = [
  ...'ok busy cancelled conflict declined expired outcome_unknown pending stale unavailable'.split(
    ' ',
  ),
  'already saved',
  'asked as a retry',
  'asked for an outcome',
  'joined a run',
  'pressed between pages',
  'ran after a hung run',
  'ran after arrival',
  'ran after fill',
  'ran after hash',
  'ran after record',
  'refused a retry',
  'repeated a pending call',
  'same key after a late success',
  'same key after a reload',
  'stale for an unseen record',
  'unresolved draft',
]

/** The failure of the person's own submit has no caller to go to, so it is logged. */
const FAILED_SUBMIT = /The server is down|No luck|earlier call for this action was stopped/

const { stackTraceLimit } = Error

beforeAll(async () => {
  stubPage()
  // The core loads its call flow and its validator on first use, which takes real time.
  const visit = new Visit({ form: true })
  for (const operation of ['wait', 'prepare', 'commit', 'fillForm']) {
    await visit.step(operation, 1)
    await vi.dynamicImportSettled()
    await runTasks()
  }
  await visit.close()
  // Each refusal is an error object, and their stacks would take much of the time.
  Error.stackTraceLimit = 0
})

afterAll(() => {
  Error.stackTraceLimit = stackTraceLimit
  vi.unstubAllGlobals()
})

test(
  'in any interleaving, what the person approved is what runs, once',
  { timeout: 0 },
  async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    const cases = {}
    let executions = 0

    async function play([setup, steps]) {
      const visit = new Visit(setup)
      await runTasks()
      for (const step of steps) await visit.step(...step)
      await visit.close()
      const { faults, seen, ledger } = visit.witness
      const errors = logged.mock.calls.filter(([error]) => !FAILED_SUBMIT.test(error))
      logged.mockClear()
      if (faults.length || errors.length)
        throw new Error([...new Set(faults), ...errors].join('; '))
      for (const each of seen) cases[each] = (cases[each] ?? 0) + 1
      executions += ledger.runs.length
    }

    await fc.assert(fc.asyncProperty(sequence, play), { numRuns, seed })

    if (process.env.MODEL_RUNS) console.log({ numRuns, seed, executions, cases })
    expect(Object.keys(cases)).toEqual(expect.arrayContaining(CASES))
  },
)
