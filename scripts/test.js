// `npm test`, and with --full `npm run test:full`. Any other argument names a stage to run; with
// none, all of them run. A stage that fails stops no other, so one run shows every failure.
import { spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { parseArgs } from 'node:util'

const { values, positionals } = parseArgs({
  options: { full: { type: 'boolean' } },
  allowPositionals: true,
})
const { full } = values

const vitest = (projects) =>
  `vitest run ${projects.map((name) => `--project "${name}"`).join(' ')}` +
  (full ? '' : ' --testNamePattern "^(?!.*@full)"')
const playwright = (project) =>
  `playwright test --project ${project}` + (full ? '' : ' --grep-invert @full')

// Each keeps about one core busy, so they run two at a time, the longest first.
const stages = {
  browser: vitest(['browser']),
  e2e: playwright('main'),
  ...(full && {
    repeats: playwright('repeats'),
    libraries: vitest(['libraries']),
    integrations: playwright('integrations'),
    runners: vitest(['runners']),
    'vue-next': vitest(['vue-next-*']),
    site: `vue-tsc -p site && npm run --prefix site build:test && ${playwright('site')}`,
    peers: 'node bench/peers.js',
  }),
  node: vitest(['node', 'jsdom']),
  docs: 'npm run docs:check',
  types: 'npm run typecheck && npm run test:types',
  lint: 'npm run lint',
  format: 'npm run format:check',
  size: 'npm run size',
}

// The docs' examples import the packages of tests/libraries, so even the short run installs them.
const folders = [
  '.',
  'tests/libraries',
  ...(full ? ['tests/vue-next', 'tests/clients', 'tests/chats', 'site'] : []),
]
const setup = `node scripts/install.js ${folders.join(' ')} && node scripts/install-browser.js && npm run build`

const results = []

/** A stage that runs beside another has its output held until it ends, so that the two do not mix. */
async function run([name, command], { hold = false } = {}) {
  const startedAt = performance.now()
  const output = []
  if (!hold) console.log(`\n== ${name}`)
  const child = spawn(command, { shell: true, stdio: hold ? 'pipe' : 'inherit' })
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (data) => output.push(data))
  const [code] = await once(child, 'close')
  if (hold) console.log(`\n== ${name}\n${Buffer.concat(output)}`)
  const seconds = Math.round((performance.now() - startedAt) / 1000)
  results.push(`${code === 0 ? 'passed' : 'FAILED'}  ${name} (${seconds} s)`)
  if (code !== 0) process.exitCode = 1
  return code === 0
}

const names = Object.keys(stages)
const unknown = positionals.find((name) => !names.includes(name))
if (unknown) {
  console.error(`There is no stage "${unknown}". The stages are: ${names.join(', ')}.`)
  process.exit(1)
}

if (full) {
  process.env.MODEL_RUNS ??= '2000'
  process.env.VITE_ROUTER_ROUNDS ??= '100'
  if (!process.env.CI) process.env.MODEL_SEED ??= String(randomInt(2 ** 31))
}

if (await run(['setup', setup])) {
  const waiting = Object.entries(stages).filter(
    ([name]) => !positionals.length || positionals.includes(name),
  )
  const hold = waiting.length > 1
  async function takeStages() {
    while (waiting.length) await run(waiting.shift(), { hold })
  }
  await Promise.all([takeStages(), takeStages()])
}

console.log(`\n${results.join('\n')}`)
if (process.env.MODEL_SEED) console.log(`MODEL_SEED=${process.env.MODEL_SEED}`)
