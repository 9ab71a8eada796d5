import type { Locator, Page } from '@playwright/test'
import type { ShownRequest } from '../Agent.js'

/** Toolmount's confirmation dialog, read and clicked as a person would. */
export class BuiltInDialog {
  private readonly dialog: Locator

  constructor(page: Page) {
    this.dialog = page.locator('toolmount-confirm dialog[open]')
  }

  /** Undefined while it is closed. */
  read(): Promise<ShownRequest | undefined> {
    return this.dialog.evaluateAll(([dialog]) => {
      if (!dialog) return
      const [[title], labels, values, [confirmLabel]] = ['title', 'label', 'value', 'confirm'].map(
        (part) => [...dialog.querySelectorAll(`[part~=${part}]`)].map((each) => each.textContent),
      ) as [[string], string[], string[], [string]]
      const details = Object.fromEntries(labels.map((label, index) => [label, values[index]!]))
      const { changes } = dialog as Pick<ShownRequest, 'changes'>
      return {
        title,
        ...(changes && { changes }),
        ...(labels.length > 0 && { details }),
        ...(confirmLabel !== 'Confirm' && { confirmLabel }),
        ...(dialog.querySelector('[part=retry]') && { retry: true as const }),
      }
    })
  }

  async press(part: 'confirm' | 'cancel'): Promise<void> {
    // A handle, since a locator could go on to click the next request's dialog.
    const [button] = await this.dialog.locator(`button[part~=${part}]`).elementHandles()
    // The dialog ignores clicks in its first 400 ms.
    while (await button?.isVisible().catch(() => false)) {
      await button!.click().catch(async (error) => {
        if (await button!.isVisible()) throw error
      })
    }
  }
}
