// MODEL_RUNS sets the number of sequences, and MODEL_SEED picks others.
import * as fc from 'fast-check'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { Session } from './model/editor/Session.js'
import { stubPage } from './model/page.js'
import { runTasks } from './model/time.js'

const numRuns = Number(process.env.MODEL_RUNS ?? 600)
const seed = Number(process.env.MODEL_SEED ?? 1)

const person = { pick: 4, type: 4, pressSave: 4, pickAndSave: 4, saveAndLeave: 1, saveColour: 4 }
const presses = { pressPage: 1, openOther: 2, reset: 1, approve: 2, decline: 1 }
const agent = { read: 1, patch: 4, patchText: 2, commit: 3, startCommit: 3, open: 4 }
const app = { refetch: 3, colleague: 2, toggleModal: 1, wait: 2 }
const network = { reply: 6, loseReply: 2, spoilNextRequest: 1 }
const weights = { ...person, ...presses, ...agent, ...app, ...network }

const setup = fc.record({
  library: fc.constantFrom('hookForm', 'reactiveObject'),
  agent: fc.constantFrom('host', 'page'),
  // What the app does to its form with the server's reply.
  afterSave: fc.constantFrom('nothing', 'reset', 'keepEdits'),
})
// An operation, its choice, and how many tasks run before the next one cuts in.
const step = fc.tuple(
  fc.constantFrom(...Object.entries(weights).flatMap(([name, n]) => Array(n).fill(name))),
  fc.nat(3),
  fc.constantFrom(Infinity, Infinity, Infinity, 0, 1, 3),
)
const sequence = fc.tuple(setup, fc.array(step, { maxLength: 16, size: 'max' }))

/** The invariants would also hold for a core that refused everything, so these must all come up. */
const CASES = [
  ...['ok', 'already_saved', 'cancelled', 'conflict', 'invalid_input', 'outcome_unknown'].map(
    (outcome) => `press ${outcome}`,
  ),
  ...['ok', 'already_saved', 'busy', 'invalid_input', 'outcome_unknown', 'stale'].map(
    (outcome) => `save ${outcome}`,
  ),
  ...['draft_ready', 'conflict', 'invalid_input', 'stale'].map((outcome) => `edit ${outcome}`),
  'open ok',
  'open conflict',
  'loaded into an untouched form',
  'overwrote an edit that it had seen',
  'refused behind a modal',
  'repeated after a failure',
  'saved after closing',
  'saved behind a modal',
  'stored after a failure',
  'typed back during a save',
]

/** Sequences that chance takes tens of thousands of runs to find. */
const RARE = [
  ['reset', 'startCommit 0, open 1, open 1, pick 1, pressSave 0, reply 1 0, pressSave 0 0'],
  ['nothing', 'startCommit 0, colleague 1, reply 0 1, refetch 0 1, pickAndSave 0'],
  ['nothing', 'pick 1, saveAndLeave 2, pick 0, pick 1, open 0'],
  ['nothing', 'type 2, openOther 2, saveAndLeave 2, openOther 2, saveColour 0'],
  ['nothing', 'pressSave 0, saveColour 3, type 1, saveAndLeave 0, saveColour 3, pressSave 0'],
  ['nothing', 'pick 1, saveAndLeave 2, pressSave 0, pick 0, open 0'],
  ['nothing', 'pick 2, colleague 3, pick 0, open 0'],
  ['nothing', 'pickAndSave 3, wait 2, saveColour 0, pick 3, open 0'],
  [
    'nothing',
    'type 0, pressSave 0, type 0, pickAndSave 0, type 1, saveAndLeave 1, saveAndLeave 1, pressSave 0',
  ],
].map(([afterSave, steps]) => [
  [
    { library: 'hookForm', agent: 'host', afterSave },
    steps.split(', ').map((step) => step.split(' ').map((word, at) => (at ? Number(word) : word))),
  ],
])

const { stackTraceLimit } = Error

beforeAll(async () => {
  stubPage()
  // The core loads the agent's half of a draft on first use, which takes real time.
  const session = new Session({ library: 'hookForm', agent: 'page', afterSave: 'nothing' })
  for (const operation of ['wait', 'patch', 'commit', 'approve']) {
    await session.step(operation, 1)
    await vi.dynamicImportSettled()
    await runTasks()
  }
  await session.close()
  // Each refusal is an error object, and their stacks would take much of the time.
  Error.stackTraceLimit = 0
})

afterAll(() => {
  Error.stackTraceLimit = stackTraceLimit
  vi.unstubAllGlobals()
})

test(
  'in any interleaving, success means saved, no edit is lost in silence, and no hidden value leaks',
  { timeout: 0 },
  async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    const cases = {}
    let requests = 0

    async function play([setup, steps]) {
      const session = new Session(setup)
      await runTasks()
      for (const step of steps) await session.step(...step)
      await session.close()
      const { rules } = session
      const faults = [...new Set(rules.faults), ...logged.mock.calls]
      logged.mockClear()
      if (faults.length) throw new Error(faults.join('; '))
      for (const each of rules.seen) cases[each] = (cases[each] ?? 0) + 1
      requests += rules.requests.length
    }

    await fc.assert(fc.asyncProperty(sequence, play), { numRuns, seed, examples: RARE })

    if (process.env.MODEL_RUNS) console.log({ numRuns, seed, requests, cases })
    expect(Object.keys(cases)).toEqual(expect.arrayContaining(CASES))
  },
)
