import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { propertiesForm, switchUser, ticketRows } from './deskTest.js'
import { button, test } from './phoneTest.js'

const postChange = /POST .*changes$/
const select = (parent, name) => parent.getByRole('combobox', { name })
const stored = async (demo, id) =>
  Object.values(
    await demo.db.get('SELECT status, priority, assignee_id FROM desk_tickets WHERE id = ?', [id]),
  )

test('a change keeps what a colleague set meanwhile, and what is chosen during the save', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/tickets/3')
  await select(page, 'Status').selectOption('Pending')
  await demo.db.transaction((tx) => tx.run("UPDATE desk_tickets SET priority = 'high'"))
  const release = link.hold(postChange)
  await button(page, 'Save changes').tap()
  await expect.poll(() => link.count(postChange)).toBe(1)
  await select(page, 'Status').selectOption('Open')
  release()
  await expect(select(page, 'Priority')).toHaveValue('high')
  expect(await stored(demo, 3)).toEqual(['pending', 'high', null])

  await expect(select(page, 'Status')).toHaveValue('open')
  await button(page, 'Save changes').tap()
  await expect(propertiesForm(page)).toContainText('Saved ticket 3.')
  expect(await stored(demo, 3)).toEqual(['open', 'high', null])
})

test('a change whose reply was lost is really made again after someone has undone it', async ({
  page,
  link,
  agent,
  demo,
}) => {
  async function solve() {
    const changing = agent.call('change_tickets', { ids: [3], status: 'solved' })
    await answerConfirmation(page, 'Change tickets')
    return changing
  }
  await page.goto('/')
  await agent.waitFor('change_tickets')
  link.next(postChange, 'loseReply')
  expect(await solve()).toMatchObject({ code: 'outcome_unknown' })
  await expect(page.getByRole('alert')).toBeInViewport()
  await demo.db.transaction((tx) => tx.run("UPDATE desk_tickets SET status = 'open'"))
  expect(await solve()).toEqual({ done: [3] })
  expect(await stored(demo, 3)).toEqual(['solved', 'normal', null])
})

test('a change whose reply was lost can be taken back before the ticket is read again', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/tickets/3')
  await select(page, 'Status').selectOption('Solved')
  await page.route('**/api/**/tickets/3', (route) => route.abort())
  link.next(postChange, 'loseReply')
  await button(page, 'Save changes').tap()
  const warning = propertiesForm(page).getByText('may or may not')
  await expect(warning).toBeVisible()
  await select(page, 'Status').selectOption('Open')
  await expect(warning).toBeVisible()
  await button(page, 'Save changes').tap()
  await expect.poll(() => stored(demo, 3)).toEqual(['open', 'normal', null])
})

test('a change whose reply was lost is shown as saved once the ticket has it', async ({
  page,
  link,
  demo,
}) => {
  await page.goto('/tickets/3')
  await select(page, 'Status').selectOption('Solved')
  link.next(postChange, 'loseReply')
  await button(page, 'Save changes').tap()
  await expect(propertiesForm(page)).toContainText('Saved ticket 3.')
  await expect(button(page, 'Save changes')).toHaveCount(0)
  expect(await stored(demo, 3)).toEqual(['solved', 'normal', null])
})

test('a person changes the selected tickets, but none that a filter has hidden', async ({
  page,
  demo,
}) => {
  const bar = page.getByRole('form', { name: 'Change the selected tickets' })
  await page.goto('/')
  for (const id of [1, 2, 3]) await page.getByLabel(`Select ticket ${id}`, { exact: true }).tap()
  await select(page.getByRole('search'), 'Priority').selectOption('High')
  await expect(ticketRows(page)).toHaveCount(2)
  await select(bar, 'Assignee').selectOption('Maya Okafor')
  await select(bar, 'Status').selectOption('Pending')
  await expectAccessible(page)
  await button(bar, 'Apply to 2').tap()
  await expect(page.getByText('Changed 2 tickets.')).toBeInViewport()
  expect(await Promise.all([1, 2, 3].map((id) => stored(demo, id)))).toEqual([
    ['pending', 'high', 'maya'],
    ['pending', 'high', 'maya'],
    ['open', 'normal', null],
  ])
})

test('a trainee may take a ticket, and neither he nor his agent is offered anyone else', async ({
  page,
  agent,
  demo,
}) => {
  const offered = (parent) => select(parent, 'Assignee').getByRole('option')
  await demo.db.transaction((tx) =>
    tx.run("UPDATE desk_tickets SET assignee_id = 'maya' WHERE id = 2"),
  )
  await page.goto('/')
  await switchUser(page, 'Sam')
  await agent.waitFor('change_tickets')
  expect(await agent.call('change_tickets', { ids: [2], assignee: 'maya' })).toMatchObject({
    code: 'invalid_input',
  })
  await expect(offered(page.getByRole('search'))).toContainText(['Maya Okafor', 'Nobody'])
  await page.getByLabel('Select ticket 2', { exact: true }).tap()
  const bar = page.getByRole('form', { name: 'Change the selected tickets' })
  await expect(offered(bar)).toHaveText(['Keep', 'Sam Lindqvist'])

  const schemas = []
  for (const [id, holder, names] of [
    [3, 'Nobody', ['Sam Lindqvist', 'Nobody']],
    [2, 'Maya Okafor', ['Maya Okafor', 'Sam Lindqvist']],
  ]) {
    await agent.call('open_ticket', { id })
    await expect(offered(propertiesForm(page))).toHaveText(names)
    const { issues } = await agent.call('prepare_ticket_change', { assignee: 'anyone' })
    expect(issues[0].candidates.map(({ label }) => label)).toEqual(names)
    // To name whoever has it already is no change.
    expect(await agent.call('prepare_ticket_change', { assignee: holder })).toMatchObject({
      labels: { assignee: holder },
    })
    schemas.push(agent.list().find(({ name }) => name === 'prepare_ticket_change')?.inputSchema)
  }
  expect(schemas[0]).toBeDefined()
  expect(schemas[1]).toEqual(schemas[0])

  await select(page, 'Assignee').selectOption('Sam Lindqvist')
  await button(page, 'Save changes').tap()
  await expect.poll(() => stored(demo, 2)).toEqual(['open', 'high', 'sam'])
  await expect(offered(propertiesForm(page))).toHaveText(['Sam Lindqvist'])
})

test('Undo gives back what the person had written, which stays theirs after a reload', async ({
  page,
  agent,
  demo,
}) => {
  const message = page.getByLabel('Your message', { exact: true })
  const rewrite = () => agent.call('prepare_reply', { message: 'Dear customer' })
  await page.goto('/tickets/6')
  await message.fill('Hi Chloé')
  await message.blur()
  await agent.waitFor('prepare_reply')
  expect(await rewrite()).toMatchObject({ code: 'conflict' })
  await rewrite()
  await expect(message).toHaveValue('Dear customer')
  await page.getByRole('button', { name: 'Undo the agent’s change' }).tap()

  await page.reload()
  await expect(message).toHaveValue('Hi Chloé')
  await agent.waitFor('prepare_reply')
  expect(await rewrite()).toMatchObject({ code: 'conflict' })
  await button(page, 'Send reply').tap()
  await expect
    .poll(() => demo.db.all("SELECT body FROM desk_messages WHERE user_id = 'maya'"))
    .toEqual([{ body: 'Hi Chloé' }])
})
