import './zodWithoutEval.js'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { createDesk } from './createDesk.js'
import './styles.css'

createRoot(document.getElementById('root')!).render(<StrictMode>{createDesk().app}</StrictMode>)

// A real product would keep this to development. Here it lets a visitor with no agent play one.
void import('@toolmount/devtools').then(({ mountDevtools }) => mountDevtools())
