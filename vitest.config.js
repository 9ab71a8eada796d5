import vue from '@vitejs/plugin-vue'
import { playwright } from '@vitest/browser-playwright'
import { fileURLToPath } from 'node:url'
import { defaultClientConditions, defaultServerConditions } from 'vite'
import { defineConfig } from 'vitest/config'
import { launchOptions } from './scripts/browser.js'
import { libraryImports } from './tests/libraries/imports.js'

// Tests import the packages' sources, so they need no build.
const source = '@toolmount/source'

/** A test file's name says where it runs: `*.node.test.ts`, `*.jsdom.test.tsx`, and so on. */
const project = (name, test) => ({
  extends: true,
  test: { name, include: [`{packages,apps,tests}/**/*.${name}.test.{ts,tsx}`], ...test },
})

const inChromium = () => ({
  browser: {
    enabled: true,
    headless: true,
    screenshotFailures: false,
    fileParallelism: false,
    provider: playwright({ launchOptions: launchOptions() }),
    instances: [{ browser: 'chromium' }],
  },
})

/** The Vue binding's suites again, on the version of Vue that `tests/vue-next` installs. */
const onNextVue = (name, test) => ({
  extends: true,
  root: fileURLToPath(new URL('tests/vue-next', import.meta.url)),
  resolve: { dedupe: ['vue', '@testing-library/vue'] },
  test: {
    name: `vue-next-${name}`,
    dir: fileURLToPath(new URL('.', import.meta.url)),
    include: [
      `tests/{behaviour,commit,forms}/*.${name}.test.ts`,
      `packages/vue/test/*.${name}.test.ts`,
      `tests/vue-next/${name}/*.test.ts`,
    ],
    // The model tests drive the core alone.
    exclude: ['**/model{,.editor}.node.test.ts'],
    setupFiles: ['./setup.ts'],
    provide: { onlyBinding: 'Vue' },
    ...test,
  },
})

export default defineConfig({
  plugins: [vue()],
  resolve: { conditions: [source, ...defaultClientConditions] },
  ssr: { resolve: { conditions: [source, ...defaultServerConditions] } },
  oxc: { jsx: { runtime: 'automatic' } },
  define: {
    __VUE_OPTIONS_API__: 'true',
    __VUE_PROD_DEVTOOLS__: 'false',
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
  },
  // A dependency found in mid-run would reload the page under a test, so all are named here.
  optimizeDeps: {
    include: [
      '@cfworker/json-schema',
      '@mcp-b/global',
      '@mcp-b/webmcp-polyfill',
      '@radix-ui/react-dialog',
      '@tanstack/react-router',
      '@testing-library/dom',
      '@testing-library/react',
      '@testing-library/react/pure',
      '@testing-library/vue',
      '@valibot/to-json-schema',
      '@w3c/webmcp-polyfill',
      'arktype',
      'axe-core',
      'diff',
      'fast-check',
      'preact',
      'preact/jsx-dev-runtime',
      'react',
      'react/jsx-dev-runtime',
      'react-dom',
      'react-dom/client',
      'react-dom/server',
      'react-hook-form',
      'react-router',
      'react-router/dom',
      'regexparam',
      'valibot',
      'vee-validate',
      'vue',
      'vue/server-renderer',
      'vue-router',
      'zod',
      'zod/mini',
      'zod/v3',
      'zod/v4/core',
      'zod-to-json-schema',
    ],
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 10_000, interval: 10 } },
    restoreMocks: true,
    // A page connects only once its dependencies are bundled, which takes minutes on a busy machine.
    browser: { connectTimeout: 600_000 },
    projects: [
      project('node', { environment: 'node' }),
      project('jsdom', { environment: 'jsdom' }),
      project('browser', inChromium()),
      project('runners', {
        include: ['tests/{behaviour,commit}/*.browser.test.{ts,tsx}'],
        setupFiles: ['tests/support/throughRunners.ts'],
        ...inChromium(),
      }),
      // A project of its own, so that no other test waits for these libraries to be bundled.
      {
        extends: true,
        root: fileURLToPath(new URL('tests/libraries', import.meta.url)),
        cacheDir: fileURLToPath(new URL('node_modules/.vite/libraries', import.meta.url)),
        optimizeDeps: { include: libraryImports },
        test: { name: 'libraries', include: ['**/*.libraries.test.{ts,tsx}'], ...inChromium() },
      },
      onNextVue('node', { environment: 'node' }),
      onNextVue('jsdom', { environment: 'jsdom' }),
      onNextVue('browser', inChromium()),
    ],
  },
})
