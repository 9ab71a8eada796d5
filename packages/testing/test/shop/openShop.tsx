import { cleanup, fireEvent, render, screen } from '@testing-library/react'
import { ToolProvider } from '@toolmount/react'
import { onTestFinished } from 'vitest'
import { Shop } from './Shop.js'

export function openShop({ price, registry } = {}) {
  cleanup()
  onTestFinished(cleanup)
  render(
    <ToolProvider registry={registry}>
      <Shop price={price} />
    </ToolProvider>,
  )
}

export const typeQuantity = async (value: string) =>
  fireEvent.change(screen.getByLabelText('Quantity'), { target: { value } })
