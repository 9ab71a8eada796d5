// Serves a project with the checkout's Vite. All that the app imports comes from the project.
import { transformAsync } from '@babel/core'
import react from '@vitejs/plugin-react'
import vue from '@vitejs/plugin-vue'
import { build, createServer, preview } from 'vite'
import { freePort } from '../e2e/freePort.js'

/** Fails the build on any component that the compiler would pass over. */
export const reactCompiler = {
  name: 'react-compiler',
  enforce: 'pre',
  async transform(code, filename) {
    if (!filename.endsWith('.tsx')) return
    const compiled = await transformAsync(code, {
      filename,
      parserOpts: { plugins: ['jsx', 'typescript'] },
      plugins: [['babel-plugin-react-compiler', { panicThreshold: 'all_errors' }]],
    })
    if (/function [A-Z]/.test(code) && !compiled.code.includes('react/compiler-runtime')) {
      throw new Error(`${filename} was not compiled.`)
    }
    return compiled.code
  },
}

/** Vite takes its mode from this variable, and leaves it set for the next caller. */
function configFor(mode, root, plugins) {
  process.env.NODE_ENV = mode
  return { root, configFile: false, logLevel: 'error', plugins: [...plugins, react(), vue()] }
}

export async function serveBuild(folder, plugins = []) {
  const config = configFor('production', folder, plugins)
  await build(config)
  const server = await preview({ ...config, preview: { port: await freePort() } })
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}

/** The development server, with each page rendered on the server first. */
export async function serveDevelopment(folder, plugins = []) {
  const renderOnServer = {
    name: 'render-on-server',
    async transformIndexHtml(html, { server }) {
      const { render } = await server.ssrLoadModule('/server')
      return html.replace('<div id="app">', `$&${await render()}`)
    },
  }
  const server = await createServer(configFor('development', folder, [...plugins, renderOnServer]))
  await server.listen(await freePort())
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}

/** The development server of a project that has a Vite config of its own. */
export async function serveAsConfigured(folder) {
  process.env.NODE_ENV = 'development'
  // Not in `node_modules`, which may be a link to the checkout's.
  const cacheDir = '.vite'
  const config = { root: folder, cacheDir, configLoader: 'runner', logLevel: 'error' }
  const server = await createServer(config)
  await server.listen(await freePort())
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}
