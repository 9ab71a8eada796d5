import { AntEditor } from './AntEditor.js'
import source from './AntEditor.tsx?raw'
import { inReact, testEditor } from './scenario.js'

testEditor(inReact(AntEditor), source)
