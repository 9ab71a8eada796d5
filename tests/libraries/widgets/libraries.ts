import Aura from '@primeuix/themes/aura'
import ElementPlus from 'element-plus'
import 'element-plus/dist/index.css'
import PrimeVue from 'primevue/config'
import { createElement } from 'react'
import { h } from 'vue'
import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import 'vuetify/styles'
import { mountReact, mountVue } from '../../forms/renderForm.js'
import { AntForm } from './AntForm.js'
import ElementForm from './ElementForm.vue'
import { MuiForm } from './MuiForm.js'
import PrimeForm from './PrimeForm.vue'
import { RadixForm } from './RadixForm.js'
import VuetifyForm from './VuetifyForm.vue'

const inReact = (Form, own) => (props) => mountReact(createElement(Form, { ...props, ...own }))
const inVue = (Form, install) => (props) => mountVue(() => h(Form, props), install)

export const libraries = {
  Radix: inReact(RadixForm),
  MUI: inReact(MuiForm),
  'Ant Design': inReact(AntForm),
  'Ant Design with names': inReact(AntForm, { named: true }),
  'Element Plus': inVue(ElementForm, (app) => app.use(ElementPlus)),
  PrimeVue: inVue(PrimeForm, (app) => app.use(PrimeVue, { theme: { preset: Aura } })),
  Vuetify: inVue(VuetifyForm, (app) => app.use(createVuetify({ components }))),
}
