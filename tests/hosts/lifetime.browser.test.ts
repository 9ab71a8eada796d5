import { beforeEach, describe } from 'vitest'
import { lifetimeSuite } from '../behaviour/lifetime.suite.js'
import { installHost, polyfills } from './installHost.js'
import { chrome146, chrome150, provideContextOnly, registerOnly } from './standIns.js'

describe.each(polyfills)('%s @full', (_, install) => {
  beforeEach(async () => void (await install()))
  lifetimeSuite()
})

describe.each([
  ['only provideContext', provideContextOnly],
  ['Chrome 146', chrome146],
  ['Chrome 148', () => chrome146({ knowsSignal: true })],
  ['Chrome 150 to 152', chrome150],
  ['only registerTool, with the signal', () => registerOnly({ knowsSignal: true })],
  ['only registerTool, replacing duplicates', () => registerOnly({ replaces: true })],
  ['only registerTool, rejecting duplicates', registerOnly, { keepsFirst: true }],
])('%s @full', (_, create, traits?) => {
  beforeEach(() => void installHost(create()))
  lifetimeSuite({ throwsAtOnce: true, ...traits })
})
