// A page described without a framework, so that one test can render it with each binding.
// A view is a function from state to a list of these. A falsy entry renders nothing.

export const tool = (options, key = options.name) => ({ kind: 'tool', key, options })
export const tools = (list) => ({ kind: 'tools', key: 'tools', options: list })
export const context = (options, key = options.name) => ({ kind: 'context', key, options })
export const pending = (isPending, key = 'pending') => ({
  kind: 'pending',
  key,
  options: isPending,
})
export const list = (options) => ({ kind: 'list', key: options.name, options })
export const navigation = (options) => ({ kind: 'navigation', key: 'navigation', options })

/** `probe.current` follows what the hook returns. */
export const draft = (options, probe) => ({ kind: 'draft', key: 'draft', options, probe })
export const status = (name, probe) => ({ kind: 'status', key: `${name}?`, options: name, probe })
export const activity = (probe) => ({ kind: 'activity', key: 'activity', probe })
export const pageAgent = (options, probe) => ({ kind: 'agent', key: 'agent', options, probe })
export const confirmation = (probe) => ({ kind: 'confirmation', key: 'confirmation', probe })
export const available = (options, probe) => ({ kind: 'available', key: 'list', options, probe })

export const scope = (options, children, key = 'scope') => ({
  kind: 'scope',
  key,
  options,
  children,
})

/** `<Activity>` in React, `<KeepAlive>` in Vue. */
export const kept = (shown, children, key = 'kept') => ({ kind: 'kept', key, shown, children })

/** An `<output>` with this text. */
export const text = (value) => ({ kind: 'text', key: 'text', value })
export const shownText = () => document.querySelector('output')?.textContent
