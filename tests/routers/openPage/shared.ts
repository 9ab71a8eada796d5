// What the three routers' apps have in common. The test sets `mode` before the page loads.
export const { mode } = window
export const base = mode === 'a base path' ? '/app' : '/'

export const pages = [
  '/',
  '/tickets',
  '/tickets/:id',
  '/reports',
  '/slow',
  '/settings',
  '/admin',
  '/editor',
].map((path) => ({ path, description: `The page ${path}.` }))

const after = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value))
export const download = (module) => after(150, module)
export const slowLoader = () => after(2500, null)

/** An app may ask in a dialog or in a banner. */
export const questionRole = mode === 'a base path' ? 'group' : 'alertdialog'

window.report = []

const tool = (name, execute, options) => ({ name, description: 'A tool.', execute, ...options })

/** Each page's one tool. */
export const tools = {
  home: tool('read_home', () => {}),
  tickets: tool('list_tickets', () => [{ id: 2 }]),
  ticket: tool('read_ticket', (_, { params }) => `Subject ${params.id}`, { route: '/tickets/:id' }),
  reports: tool('add_to_report', ({ line }) => void window.report.push(line)),
  slow: tool('read_slow', () => {}),
  profile: tool('read_profile', () => {}),
  signIn: tool('read_sign_in', () => {}),
  editor: tool('read_editor', () => {}),
}
