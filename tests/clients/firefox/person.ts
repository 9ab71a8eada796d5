// What the person does in Firefox, with real keys and clicks.
import { expect } from '@playwright/test'

const inDialog = (selector) => `toolmount-confirm >>> ${selector}`

export const isDialogOpen = async (tab) => !!(await tab.$(inDialog('dialog[open]')))

/** Waits until the built-in dialog takes clicks, and gives its text. */
export async function readDialog(tab) {
  const ready = inDialog('dialog[open]:not([data-opening])')
  await expect.poll(async () => !!(await tab.$(ready))).toBe(true)
  return tab.$eval(ready, (dialog) => dialog.textContent)
}

export const dialogButton = (tab, part: 'confirm' | 'cancel') => tab.$(inDialog(`[part~=${part}]`))

export const fieldLabelled = (tab, text) =>
  tab.waitForFunction(
    (start) =>
      [...document.querySelectorAll('label')].find((label) =>
        label.textContent.trim().startsWith(start),
      )?.control,
    {},
    text,
  )

export async function retype(tab, label, text) {
  const field = await fieldLabelled(tab, label)
  await field.focus()
  await field.evaluate((input) => input.select())
  await tab.keyboard.type(text)
}
