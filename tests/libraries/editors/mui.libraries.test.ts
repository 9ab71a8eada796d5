import { MuiEditor } from './MuiEditor.js'
import source from './MuiEditor.tsx?raw'
import { inReact, testEditor } from './scenario.js'

testEditor(inReact(MuiEditor), source)
