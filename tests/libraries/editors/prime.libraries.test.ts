import Aura from '@primeuix/themes/aura'
import PrimeVue from 'primevue/config'
import Editor from './PrimeEditor.vue'
import source from './PrimeEditor.vue?raw'
import { inVue, testEditor } from './scenario.js'

testEditor(inVue(Editor, PrimeVue, { theme: { preset: Aura } }), source)
