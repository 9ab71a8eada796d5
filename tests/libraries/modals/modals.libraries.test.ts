import { describe, expect, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { call, expectTools, spyOnHost, toolNames } from '../../support/agent.js'
import { reactPages } from './reactPages.js'
import { vuePages } from './vuePages.js'

/** The tools as they stand when the call answers, with no wait for late ones. */
async function toolsAfter(name, patch) {
  expect(await call(name, patch)).toEqual({ ok: true })
  return toolNames()
}

describe.each(Object.entries({ ...reactPages, ...vuePages }))('%s', (library, mount) => {
  test('only the active tab’s tools are listed', async () => {
    mount()
    await expectTools('first')
    expect(await toolsAfter('first', { tab: 'second' })).toEqual(['second'])
    expect(await toolsAfter('second', { tab: 'first' })).toEqual(['first'])
  })

  test.each(['dialog', 'drawer'])('a %s covers the page each time it is open', async (name) => {
    mount()
    await expectTools('first')
    const host = spyOnHost()
    for (let round = 0; round < 2; round++) {
      expect(await toolsAfter('first', { [name]: true })).toEqual([name])
      expect(await toolsAfter(name, { [name]: false })).toEqual(['first'])
    }
    // No tool came and went in the course of an animation.
    expect(host.mock.calls.map(([tool]) => tool.name)).toEqual([name, 'first', name, 'first'])
  })

  test('a modal above a modal covers it, until the agent or the person closes it', async () => {
    mount()
    expect(await toolsAfter('first', { dialog: true })).toEqual(['dialog'])
    expect(await toolsAfter('dialog', { inner: true })).toEqual(['inner'])
    expect(await toolsAfter('inner', { inner: false })).toEqual(['dialog'])
    await page.getByText(/^dialog/).click()
    // Under test, all of Ant Design's dialogs share one id, so closing one turns Escape off.
    if (library === 'Ant Design') await page.getByRole('button', { name: 'Close' }).click()
    else await userEvent.keyboard('{Escape}')
    await expectTools('first')
  })
})
