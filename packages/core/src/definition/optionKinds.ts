/**
 * The options that are no plain values, for a binding that takes getters: a `callback` is passed
 * on as it is, a `schema` may be built lazily, a `group` holds further options, and an
 * `element` is `null` until it exists.
 */
export const optionKinds: Record<string, 'callback' | 'schema' | 'group' | 'element' | undefined> =
  {
    execute: 'callback',
    result: 'callback',
    navigate: 'callback',
    authorize: 'callback',
    confirm: 'callback',
    onSubmit: 'callback',
    value: 'callback',
    model: 'callback',
    schema: 'schema',
    inputSchema: 'schema',
    outputSchema: 'schema',
    prepare: 'group',
    commit: 'group',
    element: 'element',
  }
