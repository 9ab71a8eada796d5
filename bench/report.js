export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** A measure's heading, and the most that Toolmount may take as a ratio to the fastest peer. */
const MEASURES = {
  cold: ['First mount', 1.1],
  mount: ['Mount', 1],
  rerender: ['Re-render', 1],
  rerenderInAll: ['Re-render, all work', 1.25],
  call: ['Read call', 1.2],
}

/** Past this, the same code differs so much from itself that a comparison says nothing. */
const MAX_SPREAD = 1.5

const figure = (value) => (value < 100 ? value.toPrecision(3) : value.toFixed())
const times = (ratio) => `${ratio.toFixed(2)}x`

export function printTable(title, [head, ...rows]) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n### ${title}\n\n${lines.join('\n')}`)
}

export function verdict(isMet) {
  if (!isMet) process.exitCode = 1
  return isMet ? 'met' : 'MISSED'
}

/** Only a miss by more than `noise`, a factor, fails the run. */
export function judge(value, target, noise) {
  if (value <= target) return 'met'
  return value <= target * noise ? `within noise (${times(noise)})` : verdict(false)
}

export const halvesOf = (samples) =>
  [0, 1].map((half) => samples.filter((_, at) => at % 2 === half))

/** The cells for a ratio of two measures. Its noise is by how much the halves of the samples differ. */
export function ratioCells(above, below, target, typical = median) {
  const ratio = typical(above) / typical(below)
  const [even, odd] = halvesOf(above).map(
    (half, at) => typical(half) / typical(halvesOf(below)[at]),
  )
  return [times(ratio), `${target}x: ${judge(ratio, target, Math.max(even / odd, odd / even))}`]
}

/** Each subject has a `label`, a `role` and one sample a round. The twin repeats the last peer. */
export function printComparison(title, subjects) {
  const ours = subjects.find(({ role }) => role === 'ours')
  const peers = subjects.filter(({ role }) => role === 'peer')
  const twin = subjects.find(({ role }) => role === 'twin')
  const typical = ({ samples }, key) => median(samples.map((sample) => sample[key]))
  const hostCalls = ({ samples }) => Math.max(...samples.map((sample) => sample.hostCalls))

  const notices = ({ samples }) => samples.every((sample) => sample.notices)

  // A peer that misses a changed schema does less work. In Vue no render makes a new definition.
  const rivals = (key) => (key === 'rerenderInAll' && notices(ours) ? peers.filter(notices) : peers)
  const ratio = (key) =>
    typical(ours, key) / Math.min(...rivals(key).map((peer) => typical(peer, key)))
  const spread = (key) =>
    median(
      twin.samples.map((sample, round) => {
        const ratio = sample[key] / peers.at(-1).samples[round][key]
        return Math.max(ratio, 1 / ratio)
      }),
    )
  function targetOf(key) {
    const [, target] = MEASURES[key]
    const isTooNoisy = spread(key) > MAX_SPREAD
    return `${times(target)}: ${isTooNoisy ? 'too noisy to tell' : judge(ratio(key), target, spread(key))}`
  }

  const row = (label, cell, calls = '', notices = '') => [
    label,
    ...Object.keys(MEASURES).map(cell),
    calls,
    notices,
  ]
  printTable(title, [
    row('ms', (key) => MEASURES[key][0], 'Host calls in a re-render', 'Notices a new schema'),
    ...subjects.map((each) =>
      row(
        each.label,
        (key) => figure(typical(each, key)),
        hostCalls(each),
        notices(each) ? 'yes' : 'no',
      ),
    ),
    row('**Toolmount to the fastest peer**', (key) => times(ratio(key))),
    row('Spread of the peer against itself', (key) => times(spread(key))),
    row('Target', targetOf, `0: ${verdict(hostCalls(ours) === 0)}`),
  ])
}
