// Reads the code blocks, links and anchors of the repository's Markdown pages.
import { readFileSync } from 'node:fs'

const FENCE = /^([ >]*)(`{3,})(\w*).*\r?\n([^]*?)^[ >]*\2[ \t]*\r?$/gm
const FILE_NAME = /^(?:\/\/|<!--) ([\w./]+\.(?:tsx?|vue))(?: -->)?$/m
const LINK = /\]\(([^\s)]+)[^)]*\)|^\[[^\]]+\]: +(\S+)/gm

const lineAt = (text, index) => text.slice(0, index).split('\n').length
const blankOut = (text) => text.replace(/[^\n]/g, ' ')
const proseOf = (page) => readFileSync(page, 'utf8').replace(FENCE, blankOut)

/**
 * A guide's block names its `file` in a comment. Under "In React" or "In Vue" it has that
 * `framework`, and elsewhere it belongs to both.
 */
export function codeBlocksOf(page) {
  const text = readFileSync(page, 'utf8')
  return [...text.matchAll(FENCE)].map(({ 1: indent, 3: language, 4: indented, index }) => {
    const code = indented.replace(new RegExp(`^[ >]{0,${indent.length}}`, 'gm'), '')
    const section = text
      .slice(0, index)
      .match(/^## .*/gm)
      ?.at(-1)
    return {
      language,
      code,
      line: lineAt(text, index),
      file: code.match(FILE_NAME)?.[1],
      framework: section?.match(/^## In (React|Vue)$/)?.[1].toLowerCase(),
    }
  })
}

/** The files that a reader of the guide pastes into an app of one framework. */
export const filesOf = (page, framework) =>
  codeBlocksOf(page).filter((block) => block.file && (block.framework ?? framework) === framework)

export function linksOf(page) {
  const prose = proseOf(page).replace(/`[^`\n]+`/g, blankOut)
  return [...prose.matchAll(LINK)].map((match) => ({
    target: match[1] ?? match[2],
    line: lineAt(prose, match.index),
  }))
}

export const slugOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-')

/** The anchors that GitHub gives the page's headings. */
export function anchorsOf(page) {
  const anchors = new Set()
  for (const [, heading] of proseOf(page).matchAll(/^#+ +(.*?)\s*$/gm)) {
    const slug = slugOf(heading)
    let anchor = slug
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`
    anchors.add(anchor)
  }
  return anchors
}
