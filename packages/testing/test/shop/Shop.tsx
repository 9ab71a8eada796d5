import { ToolError, useDraft, useTool, useToolContext } from '@toolmount/react'
import { useState } from 'react'
import * as z from 'zod'

const Order = z.object({ quantity: z.number().int().positive().describe('How many mugs.') })

/** A small app with a tool of each kind. `price` stands for a change in its handlers. */
export function Shop({ price = 4 }) {
  const [sold, setSold] = useState(0)
  useToolContext({ name: 'sales', description: 'Mugs sold so far.', value: { sold } })
  useTool({
    name: 'get_product',
    description: 'Read one product.',
    effect: 'read',
    inputSchema: z.object({ id: z.string().describe('The id of the product.') }),
    execute({ id }) {
      if (id !== 'mug') throw new ToolError('not_found', `There is no "${id}".`)
      return { name: 'Crème mug', since: new Date(0), note: undefined }
    },
  })
  const order = useDraft({
    schema: Order,
    prepare: { name: 'prepare_order', description: 'Fill in the order form.' },
    commit: {
      name: 'place_order',
      description: 'Place the order on screen.',
      confirm: ({ quantity }) => ({
        title: 'Place this order?',
        details: { Mugs: quantity },
        confirmLabel: 'Order',
      }),
      execute({ quantity }) {
        setSold(sold + quantity)
        return { lines: [{ quantity, total: quantity * price }] }
      },
    },
  })
  return (
    <>
      <input
        aria-label="Quantity"
        value={order.values?.quantity ?? ''}
        onChange={(event) => order.edit({ quantity: Number(event.target.value) })}
      />
      <button onClick={order.commit}>Buy</button>
      <output>{sold} sold</output>
    </>
  )
}
