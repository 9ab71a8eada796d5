import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import 'vuetify/styles'
import Editor from './VuetifyEditor.vue'
import source from './VuetifyEditor.vue?raw'
import { inVue, testEditor } from './scenario.js'

testEditor(inVue(Editor, createVuetify({ components })), source)
