/** One script for every kind of agent. It gives all that the agent and the person saw. */
export async function runScenario(agent, typeQuantity: (text: string) => Promise<unknown>) {
  const seen = {}
  const names = async () => (await agent.list()).map(({ name }) => name)

  seen.names = await names()
  seen.product = await agent.call('get_product', { id: 'mug' })
  seen.unknown = await agent.call('get_product', { id: 'cup' })
  seen.invalid = (await agent.call('prepare_order', { quantity: -1 })).issues[0].path
  const { draftId, ...prepared } = await agent.call('prepare_order', { quantity: '2' })
  seen.prepared = prepared
  const { description, inputSchema, annotations } = (await agent.list())[2]
  seen.commitTool = { description, required: inputSchema.required, annotations }

  const declined = agent.call('place_order', { draftId })
  await agent.decline()
  seen.declined = (await declined).code

  await typeQuantity('3')
  const placed = agent.call('place_order', { draftId })
  const { title, details, confirmLabel } = await agent.confirmation()
  seen.request = { title, details, confirmLabel }
  await agent.approve()
  seen.placed = await placed
  seen.context = await agent.call('get_page_context')
  seen.repeated = await agent.call('place_order', { draftId })
  seen.missing = await agent.call('cancel_order').catch(({ message }) => message)
  return seen
}

export const expectedInScenario = {
  names: ['get_page_context', 'get_product', 'place_order', 'prepare_order'],
  product: { name: 'Crème mug', since: '1970-01-01T00:00:00.000Z' },
  unknown: { ok: false, code: 'not_found', error: 'There is no "cup".' },
  invalid: 'quantity',
  prepared: { status: 'draft_ready', draft: { quantity: 2 }, next: 'place_order' },
  commitTool: {
    description: 'Place the order on screen.',
    required: ['draftId'],
    annotations: { readOnlyHint: false, consequentialHint: true },
  },
  declined: 'declined',
  request: { title: 'Place this order?', details: { Mugs: '3' }, confirmLabel: 'Order' },
  placed: { lines: [{ quantity: 3, total: 12 }] },
  context: { sales: { description: 'Mugs sold so far.', value: { sold: 3 } } },
  repeated: { ok: true, status: 'already_saved' },
  missing:
    'No tool is named "cancel_order". The tools are: get_page_context, get_product, place_order, prepare_order.',
}
