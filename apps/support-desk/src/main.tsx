import './zodWithoutEval.js'
import { limitToolList } from '@toolmount/react'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { createDesk } from './createDesk.js'
import './styles.css'
import { keepFocus } from './ui/keepFocus.js'

// Some hosts switch WebMCP off for a page whose tool list has changed too often.
limitToolList()

const root = document.getElementById('root')!
const { app, registry } = createDesk()
createRoot(root).render(<StrictMode>{app}</StrictMode>)
keepFocus(root)

// A real product would keep this to development. Here it lets a visitor with no agent play one.
void import('@toolmount/devtools').then(({ mountDevtools }) => mountDevtools({ registry }))
