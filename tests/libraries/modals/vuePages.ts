// One page for each library: two tabs, a drawer, and a dialog with another above it.
import Aura from '@primeuix/themes/aura'
import { toolmount, ToolScope, useTool } from '@toolmount/vue'
import { ElDialog, ElDrawer, ElTabPane, ElTabs } from 'element-plus'
import 'element-plus/dist/index.css'
import * as prime from 'primevue'
import PrimeVue from 'primevue/config'
import { onTestFinished } from 'vitest'
import { createApp, h, reactive, ref } from 'vue'
import { createVuetify } from 'vuetify'
import * as vuetify from 'vuetify/components'
import 'vuetify/styles'
import { createContainer } from '../../forms/renderForm.js'
import { INITIAL, setter } from './state.js'

const Setter = {
  props: ['name', 'set'],
  setup({ name, set }) {
    useTool(setter(name, set))
    return () => name
  },
}

const Panel = {
  props: ['name', 'set', 'modal'],
  setup({ name, set, modal }, { slots }) {
    const element = ref(null)
    return () =>
      h(ToolScope, { element: element.value, modal }, () =>
        h('div', { ref: element }, [h(Setter, { name, set }), slots.default?.()]),
      )
  },
}

const pageOf =
  ({ plugin, root = (children) => children(), modal, tabs }) =>
  () => {
    const state = reactive({ ...INITIAL })
    const set = (patch) => Object.assign(state, patch)
    const modalFor = (name, children) =>
      modal(
        name,
        state[name],
        (open) => set({ [name]: open }),
        () => h(Panel, { name, set, modal: true }, children),
      )
    const panels = ['first', 'second'].map((name) => [name, () => h(Panel, { name, set })])
    const app = createApp(() =>
      root(() => [
        tabs(state.tab, panels),
        modalFor('drawer'),
        modalFor('dialog', () => modalFor('inner')),
      ]),
    )
    if (plugin) app.use(...plugin())
    app.use(toolmount()).mount(createContainer())
    onTestFinished(() => app.unmount())
  }

export const vuePages = {
  'Element Plus': pageOf({
    modal: (kind, modelValue, update, content) =>
      h(
        kind === 'drawer' ? ElDrawer : ElDialog,
        { modelValue, 'onUpdate:modelValue': update, appendToBody: true },
        content,
      ),
    tabs: (modelValue, panels) =>
      h(ElTabs, { modelValue }, () =>
        panels.map(([name, panel]) => h(ElTabPane, { name, label: name }, panel)),
      ),
  }),
  PrimeVue: pageOf({
    plugin: () => [PrimeVue, { theme: { preset: Aura } }],
    modal: (kind, visible, update, content) =>
      h(
        kind === 'drawer' ? prime.Drawer : prime.Dialog,
        { visible, 'onUpdate:visible': update, modal: true },
        content,
      ),
    tabs: (value, panels) =>
      h(prime.Tabs, { value }, () =>
        h(prime.TabPanels, () =>
          panels.map(([name, panel]) => h(prime.TabPanel, { value: name }, panel)),
        ),
      ),
  }),
  Vuetify: pageOf({
    plugin: () => [createVuetify()],
    root: (children) => h(vuetify.VApp, children),
    modal: (kind, modelValue, update, content) =>
      h(
        kind === 'drawer' ? vuetify.VNavigationDrawer : vuetify.VDialog,
        {
          modelValue,
          'onUpdate:modelValue': update,
          ...(kind === 'drawer' ? { temporary: true } : { eager: true }),
        },
        content,
      ),
    tabs: (modelValue, panels) =>
      h(vuetify.VTabsWindow, { modelValue }, () =>
        panels.map(([value, panel]) => h(vuetify.VTabsWindowItem, { value }, panel)),
      ),
  }),
}
