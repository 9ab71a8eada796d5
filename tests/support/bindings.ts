import { afterEach, describe } from 'vitest'
import { bindingsUnderTest } from './bindingsUnderTest.js'
import { renderReact } from './renderReact.js'
import { renderVue } from './renderVue.js'

const ownBindings = {
  React: renderReact({ strict: false }),
  'React in StrictMode': renderReact({ strict: true }),
  Vue: renderVue,
}

/**
 * Runs a suite once for each binding. `mount(view, { state, provider })` renders a view of
 * `tree.ts` and gives `{ set, update, unmount, renders }`. `set` resolves once it has rendered;
 * `update` only schedules a render, as a handler's own state change does. `provider` maps the
 * state to the options of the provider or plugin; without it there is none.
 */
export function eachBinding(suite, bindings = ownBindings) {
  describe.each(bindingsUnderTest(bindings))('%s', (_, render) => {
    const mounted = new Set()
    afterEach(() => mounted.forEach((app) => app.unmount()))
    suite((view, options) => {
      const app = render(view, options)
      const { unmount } = app
      app.unmount = () => void (mounted.delete(app) && unmount())
      mounted.add(app)
      return app
    })
  })
}
