import { expect, type Page } from '@playwright/test'

/** Clicks a button of the built-in dialog, which ignores clicks in its first moments. */
export async function answerConfirmation(page: Page, button: string) {
  const dialog = page.locator('dialog[open]')
  await expect(dialog).toBeVisible()
  await expect(async () => {
    if (await dialog.isVisible()) {
      await dialog.getByRole('button', { name: button, exact: true }).click({ timeout: 2000 })
    }
    await expect(dialog).toBeHidden({ timeout: 250 })
  }).toPass({ intervals: [0], timeout: 15_000 })
}
