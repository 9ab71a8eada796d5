export const INITIAL = { tab: 'first', drawer: false, dialog: false, inner: false }

/** Each tab and modal has one tool, which is named after it and changes the page's state. */
export const setter = (name, set) => ({
  name,
  description: 'Opens and closes things.',
  effect: 'draft',
  inputSchema: { type: 'object', additionalProperties: true },
  execute: (patch) => void set(patch),
})
