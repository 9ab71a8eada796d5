import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitepress'
import { contents, copyPages, docs } from '../../scripts/manual.js'
import { slugOf } from '../../scripts/markdown.js'
import { asOnGitHosts, byFramework, preparePages } from './markdown.js'

const repository = process.env.DOCS_REPOSITORY
const summary = 'React and Vue bindings for WebMCP.'
const promise =
  'The tools an agent sees match the screen, and what the person approved is what runs, once.'

const hero = {
  name: 'Toolmount',
  text: summary,
  tagline: promise,
  actions: [
    { text: 'Write a first tool', link: '/guides/first-tool' },
    { text: 'Compare', link: '/comparison', theme: 'alt' },
  ],
}

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="4" fill="#2f4fd8"/><path d="M4 5h8M8 5v7" stroke="#fff" stroke-width="2"/></svg>`

function llmsText() {
  const item = ({ title, page, about }) => `- [${title}](${page})${about ? `: ${about}` : ''}`
  const sections = contents().map(
    ({ title, pages }) => `## ${title}\n\n${pages.map(item).join('\n')}`,
  )
  return `${['# Toolmount', `> ${summary} ${promise}`, ...sections].join('\n\n')}\n`
}

export default defineConfig({
  title: 'Toolmount',
  description: `${summary} ${promise}`,
  srcDir: docs,
  outDir: 'dist',
  rewrites: { 'README.md': 'index.md' },
  ignoreDeadLinks: 'localhostLinks',
  // The dialog and the inspector follow the system too.
  appearance: 'force-auto',
  head: [
    ['link', { rel: 'icon', href: `data:image/svg+xml,${encodeURIComponent(icon)}` }],
    // Before the first paint, so that the other framework never shows. Storage may be blocked.
    [
      'script',
      {},
      `try{document.documentElement.dataset.framework=localStorage.framework??'react'}catch{}`,
    ],
  ],
  markdown: {
    theme: { light: 'github-light-high-contrast', dark: 'github-dark-high-contrast' },
    anchor: { slugify: slugOf },
    attrs: { disable: true },
    config: (md) => md.use(asOnGitHosts).use(byFramework),
  },
  themeConfig: {
    search: { provider: 'local' },
    nav: [
      { text: 'Guides', link: '/guides/first-tool', activeMatch: '/guides/' },
      { text: 'Reference', link: '/reference/api', activeMatch: '/reference/' },
    ],
    sidebar: contents().map(({ title, pages }) => ({
      text: title,
      items: pages.map(({ title, page }) => ({ text: title, link: `/${page}` })),
    })),
  },
  transformPageData: ({ relativePath }) =>
    relativePath === 'index.md' ? { title: '', frontmatter: { layout: 'home', hero } } : undefined,
  vite: {
    plugins: [preparePages(repository)],
    // A dependency that is found later reloads the page, in the middle of the example.
    optimizeDeps: { entries: ['../site/example/LiveExample.vue'] },
    server: { fs: { allow: [fileURLToPath(new URL('../..', import.meta.url))] } },
  },
  buildEnd({ outDir }) {
    copyPages(outDir, { repository })
    writeFileSync(join(outDir, 'llms.txt'), llmsText())
  },
})
