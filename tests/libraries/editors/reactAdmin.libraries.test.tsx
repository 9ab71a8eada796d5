import { createRegistry, ToolProvider } from '@toolmount/react'
import { StrictMode } from 'react'
import { Admin, HttpError, Resource, testDataProvider, TestMemoryRouter } from 'react-admin'
import { expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { yieldToRender } from '../../../packages/core/src/page/wait.js'
import { hasUnsentEdit } from '../../commit/modelSupport.js'
import { control, mountReact } from '../../forms/renderForm.js'
import { call, expectLog, waitForTool } from '../../support/agent.js'
import { PostEdit } from './ReactAdminEditor.js'

const POST = { id: 1, title: 'Hello', authorId: 7, stats: { views: 3 } }
const edit = (patch) => call('edit_post', patch)

async function open() {
  await page.viewport(1000, 900)
  const server = { post: structuredClone(POST), receive: vi.fn() }
  const dataProvider = testDataProvider({
    getOne: async () => ({ data: structuredClone(server.post) }),
    async update(_, { data }) {
      await server.receive()
      server.post = JSON.parse(JSON.stringify(data))
      return { data: structuredClone(server.post) }
    },
  })
  mountReact(
    <StrictMode>
      <ToolProvider registry={createRegistry({ confirm: () => true })}>
        <TestMemoryRouter initialEntries={['/posts/1']}>
          <Admin dataProvider={dataProvider} disableTelemetry>
            <Resource name="posts" edit={PostEdit} />
          </Admin>
        </TestMemoryRouter>
      </ToolProvider>
    </StrictMode>,
  )
  await waitForTool('edit_post')
  await expect.poll(() => control('title').value).toBe('Hello')
  return server
}

test("an untouched form blocks nothing, and the person's edit does until they save", async () => {
  const server = await open()
  await userEvent.click(control('title'))
  server.post.title = 'Refetched'
  await page.getByRole('button', { name: 'Refresh' }).click()
  await expect.poll(() => control('title').value).toBe('Refetched')
  expect(hasUnsentEdit()).toBe(false)

  await userEvent.fill(control('title'), 'Mine')
  expect(hasUnsentEdit()).toBe(true)
  await page.getByRole('button', { name: 'Save' }).click()
  await expect.poll(() => server.post.title).toBe('Mine')
  await expect.poll(hasUnsentEdit).toBe(false)
})

test('the whole record is saved, and the agent hears of it only then', async () => {
  const server = await open()
  const { promise, resolve } = Promise.withResolvers()
  server.receive.mockReturnValue(promise)
  await userEvent.fill(control('seo.slug'), 'hello')
  const { draftId, draft } = await edit({ title: 'Goodbye', published: true })
  expect(draft).toEqual({ title: 'Goodbye', published: true })

  const onAnswer = vi.fn()
  void call('save_post', { draftId }).then(onAnswer)
  await expect.poll(() => server.receive).toHaveBeenCalledOnce()
  await yieldToRender()
  expect(onAnswer).not.toHaveBeenCalled()
  resolve()
  await expect.poll(() => onAnswer.mock.calls).toEqual([[{ ok: true }]])
  expect(server.post).toMatchObject({ ...POST, ...draft, seo: { slug: 'hello' } })
  expect(hasUnsentEdit()).toBe(false)
})

test("an input's validator and the server's refusal both reach the agent", async () => {
  expectLog('error')
  const server = await open()
  const empty = await edit({ title: '' })
  expect(empty.issues).toEqual([{ path: 'title', message: expect.stringContaining('required') }])
  expect(await call('save_post', { draftId: empty.draftId })).toMatchObject({
    code: 'invalid_input',
  })
  server.receive.mockRejectedValue(new HttpError('Forbidden', 403))
  const { draftId } = await edit({ title: 'Goodbye' })
  expect(await call('save_post', { draftId })).toMatchObject({ ok: false, code: 'failed' })
  expect(server.post).toEqual(POST)
})
