// Built on first use, so that a browser without the `v` flag can still import the package.
function compilePatterns() {
  const invisible = String.raw`[[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]--[\n\t]]`
  const rightToLeft = String.raw`[\p{L}&&[\p{scx=Arabic}\p{scx=Hebrew}]]`
  const joining = String.raw`[[\p{L}\p{M}]&&[${'Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh'
    .split(' ')
    .map((script) => String.raw`\p{scx=${script}}`)
    .join('')}]]`

  // Invisible characters that honest text needs, in the places where they can disguise nothing.
  const needed = [
    String.raw`(?=\p{Emoji}[\u200d\ufe0f\p{Emoji_Modifier}\u{e0020}-\u{e007f}])\p{RGI_Emoji}`,
    String.raw`\r(?=\n)`,
    String.raw`(?<=${joining})[\u200c\u200d](?=${joining})`,
    String.raw`(?<=${rightToLeft})[\u200f\u061c]`,
  ].join('|')

  const candidates = new RegExp(`${needed}|(${invisible})`, 'gv')

  // Intl writes Hebrew and Arabic prices with direction marks, which cannot reorder a lone number.
  const aroundNumber = String.raw`[[^\p{L}\p{N}]${rightToLeft}]{0,12}`
  const price = new RegExp(
    String.raw`^(?=.{0,60}[\p{Sc}${rightToLeft}])${aroundNumber}\p{N}+(?:[.,٫٬]\p{N}+)*${aroundNumber}$`,
    'v',
  )
  return { candidates, price }
}

let patterns: ReturnType<typeof compilePatterns> | undefined

const directionMarks = '\u200e\u200f\u061c'

/**
 * Spells out characters that are invisible or reorder their neighbours, as `[U+202E]`, so that a
 * value cannot pass for another. Emoji, line breaks and right-to-left writing stay as they are.
 */
export function revealHidden(text: string): string {
  const { candidates, price } = (patterns ??= compilePatterns())
  const isPrice = price.test(text)
  return text.replace(candidates, (match, hidden?: string) => {
    if (!hidden || (isPrice && directionMarks.includes(hidden))) return match
    return `[U+${hidden.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}]`
  })
}
