import { expect } from 'vitest'
import { version } from 'vue'
import { devDependencies } from './package.json'

// Without this folder's own install, `vue` would quietly resolve to the root's version.
expect(version, 'Run `npm ci` in tests/vue-next').toBe(devDependencies.vue)
