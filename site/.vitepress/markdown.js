// The pages are written for a git host. All that the site adds is derived from them here.
import mermaid from 'mermaid'
import { relative, sep } from 'node:path'
import { docs, relink } from '../../scripts/manual.js'

const DIAGRAM = /^```mermaid\n([^]*?)^```$/gm
const NARROW = { wrap: true, width: 140, actorMargin: 4, diagramMarginX: 4, mirrorActors: false }
const FRAMEWORKS = { 'In React': 'react', 'In Vue': 'vue', tsx: 'react', vue: 'vue' }

async function draw(source) {
  const images = ['default', 'dark'].map(async (theme) => {
    const init = JSON.stringify({ theme, sequence: NARROW })
    const { svg } = await mermaid.render('diagram', `%%{init:${init}}%%\n${source}`)
    const url = `data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`
    return `<img class="${theme}-theme" alt="A diagram, whose text follows" src="${url}">`
  })
  const text = `::: details The diagram as text\n\`\`\`text\n${source}\`\`\`\n:::`
  return `<div class="diagram" tabindex="0">${(await Promise.all(images)).join('')}</div>\n\n${text}`
}

/** A Vite plugin that draws a page's diagrams and mends its links, before VitePress reads it. */
export const preparePages = (repository) => ({
  name: 'prepare-pages',
  enforce: 'pre',
  async transform(text, id) {
    if (!id.endsWith('.md')) return
    for (const [block, source] of [...text.matchAll(DIAGRAM)]) {
      text = text.replace(block, await draw(source))
    }
    const page = relative(docs, id).replaceAll(sep, '/')
    return relink(text, page, repository).replace(/(\]\([./]*)README\.md/g, '$1index.md')
  },
})

/** Vue would read `{{ }}` in inline code as an expression. */
export function asOnGitHosts(md) {
  md.renderer.rules.code_inline = (tokens, index) =>
    `<code v-pre>${md.utils.escapeHtml(tokens[index].content)}</code>`
}

/** Marks each "In React" or "In Vue" section, and a `tsx` listing with a `vue` one right after it. */
export function byFramework(md) {
  md.core.ruler.push('by-framework', (state) => {
    const html = (content) => Object.assign(new state.Token('html_block', '', 0), { content })
    const open = (framework) => html(`<div data-only="${framework}">\n`)
    const close = () => html('</div>\n')
    const isPair = (first, second) => first?.info === 'tsx' && second?.info === 'vue'

    let section
    state.tokens = state.tokens.flatMap((token, index, tokens) => {
      const [previous, next] = [tokens[index - 1], tokens[index + 1]]
      if (token.type === 'heading_open' && token.tag === 'h2') {
        const ended = section ? [close()] : []
        section = FRAMEWORKS[next.content]
        return [...ended, ...(section ? [open(section)] : []), token]
      }
      const isPaired = !section && (isPair(token, next) || isPair(previous, token))
      return isPaired ? [open(FRAMEWORKS[token.info]), token, close()] : token
    })
    if (section) state.tokens.push(close())
  })
}
