export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]

/** A measure's heading, and the most that Toolmount may take as a ratio to the fastest peer. */
const MEASURES = {
  cold: ['First mount', 1.1],
  mount: ['Mount', 1],
  rerender: ['Re-render', 1],
  rerenderInAll: ['Re-render, all work', 1.25],
  call: ['Read call', 1.25],
}

/** Past this, the same code differs so much from itself that a comparison says nothing. */
const MAX_SPREAD = 1.5

const figure = (value) => (value < 100 ? value.toPrecision(3) : value.toFixed())
const times = (ratio) => `${ratio.toFixed(2)}x`

export function printTable(title, [head, ...rows]) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`\n### ${title}\n\n${lines.join('\n')}`)
}

function fail(word) {
  process.exitCode = 1
  return word
}

export const verdict = (isMet, word = 'met') => (isMet ? word : fail('MISSED'))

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
  function judge(key) {
    const [, target] = MEASURES[key]
    if (spread(key) > MAX_SPREAD) return `${times(target)}: ${fail('TOO NOISY')}`
    const word = ratio(key) <= target ? 'met' : 'level'
    return `${times(target)}: ${verdict(ratio(key) <= Math.max(target, spread(key)), word)}`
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
    row('Target', judge, `0: ${verdict(hostCalls(ours) === 0)}`),
  ])
}
