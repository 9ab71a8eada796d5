import { RadixEditor } from './RadixEditor.js'
import source from './RadixEditor.tsx?raw'
import { inReact, testEditor } from './scenario.js'

testEditor(inReact(RadixEditor), source)
