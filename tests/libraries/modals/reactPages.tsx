// One page for each library: two tabs, a drawer, and a dialog with another above it.
import * as mui from '@mui/material'
import { ToolProvider, ToolScope, useTool } from '@toolmount/react'
import * as antd from 'antd'
import { Dialog, Tabs } from 'radix-ui'
import { StrictMode, useRef, useState } from 'react'
import { mountReact } from '../../forms/renderForm.js'
import './radix.css'
import { INITIAL, setter } from './state.js'

function Setter({ name, set }) {
  useTool(setter(name, set))
  return name
}

function Panel({ name, set, modal, children }) {
  const element = useRef(null)
  return (
    <ToolScope element={element} modal={modal}>
      <div ref={element}>
        <Setter name={name} set={set} />
        {children}
      </div>
    </ToolScope>
  )
}

/** `Modal` takes `{ kind, open, close, children }`, and `TabSet` `{ value, panels }`. */
const pageOf = (Modal, TabSet) => () => {
  function Page() {
    const [state, setState] = useState(INITIAL)
    const set = (patch) => setState((old) => ({ ...old, ...patch }))
    const modal = (name, children) => (
      <Modal kind={name} open={state[name]} close={() => set({ [name]: false })}>
        <Panel name={name} set={set} modal children={children} />
      </Modal>
    )
    const panels = ['first', 'second'].map((name) => [name, <Panel name={name} set={set} />])
    return (
      <ToolProvider>
        <TabSet value={state.tab} panels={panels} />
        {modal('drawer')}
        {modal('dialog', modal('inner'))}
      </ToolProvider>
    )
  }
  mountReact(<StrictMode children={<Page />} />)
}

export const reactPages = {
  Radix: pageOf(
    ({ kind, open, close, children }) => (
      <Dialog.Root open={open} onOpenChange={close}>
        <Dialog.Portal>
          <Dialog.Overlay className="overlay" />
          <Dialog.Content className={`content ${kind}`} aria-describedby={undefined}>
            <Dialog.Title>Edit</Dialog.Title>
            {children}
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    ),
    ({ value, panels }) => (
      <Tabs.Root value={value}>
        {panels.map(([name, panel]) => (
          <Tabs.Content key={name} value={name} forceMount className="tab" children={panel} />
        ))}
      </Tabs.Root>
    ),
  ),
  MUI: pageOf(
    ({ kind, open, close, children }) => {
      const Modal = kind === 'drawer' ? mui.Drawer : mui.Dialog
      return <Modal open={open} onClose={close} keepMounted children={children} />
    },
    ({ value, panels }) => (
      <>
        <mui.Tabs value={value}>
          {panels.map(([name]) => (
            <mui.Tab key={name} value={name} label={name} />
          ))}
        </mui.Tabs>
        {panels.map(([name, panel]) => (
          <div key={name} role="tabpanel" hidden={name !== value} children={panel} />
        ))}
      </>
    ),
  ),
  'Ant Design': pageOf(
    ({ kind, open, close, children }) =>
      kind === 'drawer' ? (
        <antd.Drawer open={open} onClose={close} children={children} />
      ) : (
        <antd.Modal open={open} onCancel={close} children={children} />
      ),
    ({ value, panels }) => (
      <antd.Tabs
        animated
        activeKey={value}
        items={panels.map(([key, children]) => ({ key, label: key, children }))}
      />
    ),
  ),
}
