import { lintTools } from '@toolmount/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'

const tool = (name, more?) => ({ name, description: `All about ${name}.`, ...more })
const taking = (properties) => tool('get_order', { inputSchema: { type: 'object', properties } })
const rulesOf = (...tools) => lintTools(tools).map(({ rule }) => rule)
const x = (length) => 'x'.repeat(length)

test.each([
  ['name-length', 30, (n) => tool(`get_${x(n - 4)}`)],
  ['description-length', 500, (n) => tool('get_order', { description: '🙂'.repeat(n) })],
  ['parameter-name-length', 30, (n) => taking({ [x(n)]: { description: 'An id.' } })],
  ['parameter-description-length', 150, (n) => taking({ id: { description: x(n) } })],
])('%s allows %i characters', (rule, max, withLength) => {
  const over = withLength(max + 1)
  expect(rulesOf(withLength(max))).toEqual([])
  expect(lintTools([over])).toEqual([
    { rule, tool: over.name, message: expect.stringContaining(`Shorten it to ${max}`) },
  ])
})

test('undescribed parameters are found at any depth, each once', () => {
  const branch = (kind) => ({ properties: { kind: { const: kind }, code: {} } })
  const findings = lintTools([
    taking({
      blank: { description: ' ' },
      any: true,
      nullable: { anyOf: [{ type: 'string', description: 'A note.' }, { type: 'null' }] },
      items: { description: 'The lines.', items: { properties: { count: {} } } },
      payment: { description: 'How to pay.', oneOf: [branch('card'), branch('voucher')] },
    }),
  ])
  expect(findings.map(({ message }) => /"(.*?)"/.exec(message)[1])).toEqual([
    'blank',
    'any',
    'items[].count',
    'payment.code',
  ])
})

describe('verb-object-name', () => {
  test.each([
    'search_orders',
    'addToCart',
    'book-table',
    'reopen_ticket',
    'summarize_thread',
    'escalate_ticket',
    'calculate_total',
    'GET_ORDER',
  ])('accepts %s', (name) => expect(rulesOf(tool(name))).toEqual([]))

  test.each([
    'orders',
    'search',
    'ticket_list',
    'userProfile',
    'template_name',
    'private_notes',
    '_',
  ])('refuses %s', (name) => expect(rulesOf(tool(name))).toEqual(['verb-object-name']))

  test.each(['shop.add_item', 'cart.clear'])('accepts %s, though providers do not', (name) => {
    expect(rulesOf(tool(name))).toEqual(['name-characters'])
  })

  test('takes more verbs', () => {
    expect(lintTools([tool('triage_ticket')], { verbs: ['triage'] })).toEqual([])
  })
})

test('a name that promises a change may not be read-only', () => {
  const readOnly = (name) => tool(name, { annotations: { readOnlyHint: true } })
  for (const name of ['delete_user', 'pay_invoice', 'sendMail']) {
    expect(rulesOf(readOnly(name))).toEqual(['read-only-mismatch'])
  }
  expect(rulesOf(readOnly('billing.sendMail'))).toContain('read-only-mismatch')
  expect(rulesOf(tool('delete_user'), readOnly('get_payment'), readOnly('list_deleted'))).toEqual(
    [],
  )
})

describe('near-duplicate', () => {
  const long = 'the weekly mail that tells the signed-in person about new offers in this shop.'
  const pair = (a, first, b, second) => [
    tool(a, { description: first }),
    tool(b, { description: second }),
  ]

  test.each([
    [[tool('get_order'), tool('fetchOrder')]],
    [pair('list_orders', 'Show the orders.', 'search_orders', 'show the orders')],
    [pair('get_mail', `Read ${long}`, 'get_newsletter', `Fetch ${long}`)],
  ])('finds %j', (tools) => {
    expect(lintTools(tools)).toEqual([
      {
        rule: 'near-duplicate',
        tool: tools[1].name,
        message: expect.stringContaining(`"${tools[0].name}"`),
      },
    ])
  })

  test.each([
    [pair('enable_mail', `Start ${long}`, 'disable_mail', `Stop ${long}`)],
    [pair('get_order', 'Read one order.', 'list_orders', 'Read all orders.')],
    [pair('get_order', '注文を読む', 'get_user', '利用者を読む')],
  ])('leaves %j', (tools) => expect(lintTools(tools)).toEqual([]))

  test('names the same first twin as a comparison of every pair', () => {
    const entry = fc.record({
      verb: fc.constantFrom('get', 'list'),
      words: fc.shuffledSubarray([...'abcdefghijkl']),
    })
    function areTwins(a, b) {
      const shared = a.words.filter((word) => b.words.includes(word)).length
      const share = shared / new Set([...a.words, ...b.words]).size
      return a.words.join() === b.words.join() || (a.verb === b.verb && share >= 0.8)
    }
    fc.assert(
      fc.property(fc.array(entry, { minLength: 20, maxLength: 40 }), (entries) => {
        const tools = entries.map(({ verb, words }, n) =>
          tool(`${verb}_row${n}`, { description: words.join(' ') }),
        )
        const expected = entries.flatMap((each, n) => {
          const first = entries.findIndex((other) => areTwins(each, other))
          return first < n ? [[tools[n].name, tools[first].name]] : []
        })
        const found = lintTools(tools).map(({ tool, message }) => [tool, message.split('"')[1]])
        expect(found).toEqual(expected)
      }),
      { numRuns: 300 },
    )
  })
})

test('more than 40 tools are one finding', () => {
  const tools = Array.from({ length: 41 }, (_, index) => tool(`get_row${index}`))
  expect(lintTools(tools.slice(1))).toEqual([])
  expect(lintTools(tools)).toMatchObject([{ rule: 'too-many-tools', tool: '*' }])
})

const field = (name, schema?) => taking({ [name]: { description: 'A field.', ...schema } })

test('a parameter name that a provider refuses is found', () => {
  expect(rulesOf(field('items[0]'))).toEqual(['parameter-name-characters'])
  expect(rulesOf(field('$filter'))).toEqual(['parameter-name-characters'])
  expect(rulesOf(field('address.post-code_2'))).toEqual([])
})

test('a schema past the published limit is found', () => {
  expect(rulesOf(field('id', { const: x(32_000) }))).toEqual([])
  expect(rulesOf(field('id', { const: x(33_000) }))).toEqual(['schema-length'])
})

test.each([
  [field('id', { type: 'int' }), 'no type "int"'],
  [field('id', { anyOf: [{ type: 'array' }] }), 'no "items"'],
  [field('id', { type: 'array', items: 'string' }), 'where a schema belongs'],
  [field('id', { pattern: '(?P<id>a)' }), 'regular expression'],
  [field('id', { maxLength: '5' }), 'Make it a number'],
  [tool('get_order', { inputSchema: { oneOf: [{}] } }), '"oneOf" at a schema'],
])('invalid-schema finds fault %#', (faulty, message) => {
  expect(lintTools([faulty])).toMatchObject([
    { rule: 'invalid-schema', message: expect.stringContaining(message) },
  ])
})

test.each([
  [{ enum: ['', 'large'] }, 'an empty enum value', true],
  [{ type: 'array', items: { anyOf: [{ const: '' }] } }, 'an empty enum value', true],
  [{ pattern: '^(?!x)' }, 'a lookahead', true],
  [{ exclusiveMinimum: 0 }, 'an exclusive bound', false],
])('provider-schema finds %j', (schema, words, isFoundByDefault) => {
  const tools = [taking({ size: { description: 'The size.', ...schema } })]
  const found = [
    { rule: 'provider-schema', message: expect.stringContaining(`"size" has ${words}`) },
  ]
  expect(lintTools(tools, { strict: true })).toMatchObject(found)
  expect(lintTools(tools)).toMatchObject(isFoundByDefault ? found : [])
})

describe('secret-parameter', () => {
  test.each([
    'password',
    'newPassword',
    'password_confirmation',
    'API_KEY',
    'cc-number',
    'cvv',
    'otp',
    'password2',
    'passwordHash',
    'accessToken',
    'client_secret',
  ])('finds %s', (name) => expect(rulesOf(field(name))).toEqual(['secret-parameter']))

  test.each(['password_hint', 'pageToken', 'max_tokens', 'key', 'shipping', 'secretary', 'code'])(
    'leaves %s',
    (name) => expect(rulesOf(field(name))).toEqual([]),
  )

  test('goes by the schema too, at any depth', () => {
    const word = { format: 'password', description: 'The word.' }
    expect(rulesOf(field('login', { properties: { word } }))).toEqual(['secret-parameter'])
    expect(rulesOf(field('pin', { type: 'boolean' }))).toEqual([])
  })
})
