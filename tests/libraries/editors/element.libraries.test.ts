import ElementPlus from 'element-plus'
import 'element-plus/dist/index.css'
import Editor from './ElementEditor.vue'
import source from './ElementEditor.vue?raw'
import { inVue, testEditor } from './scenario.js'

testEditor(inVue(Editor, ElementPlus), source)
