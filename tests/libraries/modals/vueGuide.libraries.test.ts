// A draft over a reactive object, under `v-show` and in a modal scope.
import { createRegistry, toolmount, ToolScope, useNavigationTool } from '@toolmount/vue'
import { ElCard } from 'element-plus'
import { expect, test, vi } from 'vitest'
import { page } from 'vitest/browser'
import { h, ref, vShow, withDirectives } from 'vue'
import { mountVue } from '../../forms/renderForm.js'
import { call, execute, expectTools, waitForTool } from '../../support/agent.js'
import NoteEditor from './NoteEditor.vue'

test('a `v-model` draft outlasts `v-show`, and the agent cannot navigate from under it', async () => {
  const [save, navigate] = [vi.fn(), vi.fn()]
  const open = ref(false)
  const card = ref()
  const Page = {
    setup() {
      useNavigationTool({ pages: [{ path: '/away', description: 'Another page.' }], navigate })
      const editor = () =>
        h(ToolScope, { modal: true, element: card.value ?? null }, () => h(NoteEditor, { save }))
      return () => withDirectives(h(ElCard, { ref: card }, editor), [[vShow, open.value]])
    },
  }
  mountVue(Page, (app) => app.use(toolmount({ registry: createRegistry({ confirm: () => true }) })))
  await expectTools('open_page')
  const openPage = await waitForTool('open_page')

  open.value = true
  await expectTools('edit_note', 'save_note')
  await page.getByLabelText('Text').fill('Mine')
  await expect(execute(openPage, { path: '/away' })).rejects.toThrow()
  expect(navigate).not.toHaveBeenCalled()
  const { draftId } = await call('edit_note', { title: 'Agent’s' })

  open.value = false
  await expectTools('open_page')
  open.value = true
  await call('save_note', { draftId })
  expect(save).toHaveBeenCalledExactlyOnceWith({ title: 'Agent’s', text: 'Mine' })
})
