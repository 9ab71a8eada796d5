// A change of screen touches the host's list once. The routers' own cases are in `tests/routers`.
import * as Dialog from '@radix-ui/react-dialog'
import { ToolProvider, ToolScope, useTool, useToolPending } from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { lazy, Suspense, useEffect, useRef, useState } from 'react'
import { afterEach, describe, expect, onTestFinished, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import { h, ref, Teleport, Transition } from 'vue'
import { mountReact, mountVue } from '../forms/renderForm.js'
import { call, execute, expectTools, findTool, toolNames } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { countChanges } from '../support/countChanges.js'
import { pending, tool } from '../support/tree.js'

const start = location.href
afterEach(() => history.replaceState(null, '', start))

const named = (name, options?) => ({ name, description: 'Acts.', execute: () => name, ...options })
const frames = async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
}

eachBinding((mount) => {
  /** Goes from a page with the tool `before` to one that is loading, and will have `after`. */
  async function leave(before, after, beside?) {
    const changes = countChanges()
    const app = mount(({ page }) => [
      !page && tool(named('start', { effect: 'read' }), 'start'),
      page === 'before' && tool(before, 'before'),
      pending(page === 'loading'),
      page === 'after' && after && tool(after, 'after'),
      beside && tool(beside),
    ])
    // Removals are put off by the code for calls, which follows the first listing.
    await call('start')
    await app.set({ page: 'before' })
    await expect.poll(toolNames).toContain(before.name)
    changes.take()
    history.pushState(null, '', '/next')
    await app.set({ page: 'loading' })
    await frames()
    return { changes, arrive: () => app.set({ page: 'after' }) }
  }

  test('a page that loads its data first is one change', async () => {
    const { changes, arrive } = await leave(named('search'), named('edit'))
    await arrive()
    await expectTools('edit')
    expect(changes.take()).toBe(1)
  })

  test('the next record, with the same tools, is no change', async () => {
    const { changes, arrive } = await leave(named('edit'), named('edit', { execute: () => 'next' }))
    await arrive()
    expect(await call('edit')).toBe('next')
    expect([await toolNames(), changes.take()]).toEqual([['edit'], 0])
  })

  test('a tool that has left runs nothing meanwhile, and goes once the page has loaded', async () => {
    const { arrive } = await leave(named('search'), undefined)
    expect(await execute(await findTool('search'))).toMatchObject({ code: 'unavailable' })
    await arrive()
    await expectTools()
  })

  test('the off switch does not wait for the page', async () => {
    const app = mount(({ isLoading }) => [tool(named('search')), pending(!!isLoading)], {
      provider: ({ isLoading }) => ({ agents: !isLoading }),
    })
    await expectTools('search')
    await app.set({ isLoading: true })
    await frames()
    expect(await toolNames()).toEqual([])
  })

  test('no answer comes with a tool that has left still listed', async () => {
    const { arrive } = await leave(named('search'), undefined, named('look', { effect: 'read' }))
    const looking = call('look').then(toolNames)
    await frames()
    await arrive()
    expect(await looking).toEqual(['look'])
  })
})

function Tool({ name }) {
  useTool(named(name))
  return null
}

test('React: a page behind a Suspense fallback is one change', async () => {
  const changes = countChanges()
  const code = Promise.withResolvers()
  const Page = lazy(() => code.promise)
  function App() {
    const [isNext, setIsNext] = useState(false)
    return (
      <ToolProvider>
        <button onClick={() => (history.pushState(null, '', '/next'), setIsNext(true))} />
        <Suspense>{isNext ? <Page /> : <Tool name="search" />}</Suspense>
      </ToolProvider>
    )
  }
  mountReact(<App />)
  await expectTools('search')
  changes.take()
  document.querySelector('button').click()
  await frames()
  code.resolve({ default: () => <Tool name="edit" /> })
  await expectTools('edit')
  expect(changes.take()).toBe(1)
})

function ReactApp({ Modal }) {
  const [isOpen, setIsOpen] = useState(false)
  return (
    <ToolProvider>
      <Tool name="page" />
      <button id="open" onClick={() => setIsOpen(true)} children="Open" />
      <Modal isOpen={isOpen}>
        <Tool name="dialog" />
        <button id="close" onClick={() => setIsOpen(false)} children="Close" />
      </Modal>
    </ToolProvider>
  )
}

function NativeModal({ isOpen, children }) {
  const dialog = useRef(null)
  useEffect(() => (isOpen ? dialog.current.showModal() : dialog.current.close()), [isOpen])
  return (
    <dialog ref={dialog}>
      <ToolScope modal element={dialog} children={children} />
    </dialog>
  )
}

const RadixModal = ({ isOpen, children }) => (
  <Dialog.Root open={isOpen}>
    <Dialog.Portal>
      <Dialog.Content aria-describedby={undefined}>
        <Dialog.Title>Edit</Dialog.Title>
        <ToolScope modal children={children} />
      </Dialog.Content>
    </Dialog.Portal>
  </Dialog.Root>
)

function LoadingModal({ isOpen, children }) {
  const [isLoaded, setIsLoaded] = useState(false)
  useEffect(() => void frames().then(() => setIsLoaded(isOpen)), [isOpen])
  useToolPending(isOpen && !isLoaded)
  return isOpen && <ToolScope modal children={isLoaded && children} />
}

function mountVueModal() {
  const style = document.head.appendChild(document.createElement('style'))
  style.textContent = '.v-enter-active, .v-leave-active { transition: opacity 50ms }'
  onTestFinished(() => style.remove())
  const isOpen = ref(false)
  const Content = {
    setup() {
      vue.useTool(named('dialog'))
      return () => h('button', { id: 'close', onClick: () => (isOpen.value = false) }, 'Close')
    },
  }
  const modal = () =>
    isOpen.value &&
    h(
      'div',
      h(vue.ToolScope, { modal: true }, () => h(Content)),
    )
  mountVue({
    setup() {
      vue.useTool(named('page'))
      return () => [
        h('button', { id: 'open', onClick: () => (isOpen.value = true) }, 'Open'),
        h(Teleport, { to: 'body' }, h(Transition, modal)),
      ]
    },
  })
}

describe.each([
  ['<dialog>', () => mountReact(<ReactApp Modal={NativeModal} />)],
  ['Radix', () => mountReact(<ReactApp Modal={RadixModal} />)],
  ['a record to load', () => mountReact(<ReactApp Modal={LoadingModal} />)],
  ["Vue's <Transition>", mountVueModal],
])('a modal scope with %s', (_, mount) => {
  test('is one change as it opens, and one as it closes', async () => {
    const changes = countChanges()
    mount()
    await expectTools('page')
    changes.take()
    await userEvent.click(document.querySelector('#open'))
    await expectTools('dialog')
    const opening = changes.take()
    await userEvent.click(document.querySelector('#close'))
    await expectTools('page')
    expect([opening, changes.take()]).toEqual([1, 1])
  })
})
