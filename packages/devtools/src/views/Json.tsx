/** @jsxImportSource preact */
import { Component } from 'preact'

interface Props {
  label: string
  /** JSON with an indent of two, which may be cut short. */
  text: string
  /** All of it, as it was sent. */
  toCopy(): string
}

interface State {
  /** The lines on which a folded object or list opens. */
  folded: number[]
  copied?: string
}

/** A key with its colon, a string, a number or a literal. */
const TOKEN = /("(?:[^"\\]|\\.)*"?:?|-?\d[\d.e+-]*|true|false|null)/

function kindOf(token: string): string {
  if (token.endsWith('":')) return 'key'
  if (token.startsWith('"')) return 'string'
  return /\d/.test(token) ? 'number' : 'literal'
}

const coloured = (line: string) =>
  line.split(TOKEN).map((part, n) => (n % 2 ? <span class={kindOf(part)}>{part}</span> : part))

const indentOf = (line: string): number => line.search(/\S/)

/** A long value has many folds, so they share one stop of the Tab key. */
function stepThroughFolds(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
  if (!step) return
  event.preventDefault()
  const folds = [...(event.currentTarget as Element).querySelectorAll('button')]
  folds[folds.indexOf(event.target as HTMLButtonElement) + step]?.focus()
}

/** JSON in colour, with objects and lists that fold. Give it a new `key` for a new value. */
export class Json extends Component<Props, State> {
  override state: State = { folded: [] }

  override shouldComponentUpdate({ text }: Props, state: State): boolean {
    return text !== this.props.text || state !== this.state
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.props.toCopy())
      this.setState({ copied: 'Copied' })
    } catch {
      this.setState({ copied: 'Not copied' })
    }
  }

  private toggle(line: number): void {
    const others = this.state.folded.filter((each) => each !== line)
    this.setState({ folded: this.state.folded.includes(line) ? others : [...others, line] })
  }

  override render({ label, text }: Props, { folded, copied }: State) {
    const lines = text.split('\n')
    const rows = []
    for (let at = 0; at < lines.length; at++) {
      const start = at
      const line = lines[start]!
      const indent = indentOf(line)
      const isFolded = folded.includes(start)
      if (isFolded) {
        do at++
        while (at < lines.length && indentOf(lines[at]!) > indent)
      }
      rows.push(
        <span key={start} class="line" style={{ '--indent': `${indent}ch` }}>
          {/[{[]$/.test(line) && (
            <button
              type="button"
              class="fold"
              tabIndex={-1}
              aria-label={`Fold ${/"(.*)":/.exec(line)?.[1] ?? `line ${start + 1}`}`}
              aria-expanded={!isFolded}
              onClick={() => this.toggle(start)}
            />
          )}
          {coloured(line)}
          {isFolded && `…${lines[at]?.trim() ?? ''}`}
          {'\n'}
        </span>,
      )
    }

    return (
      <div class="json">
        {/* Focusable, so that long text can be scrolled by keyboard. */}
        <pre role="group" aria-label={label} tabIndex={0} onKeyDown={stepThroughFolds}>
          {rows}
        </pre>
        <button
          type="button"
          class="copy"
          aria-live="polite"
          onClick={() => this.copy()}
          onBlur={() => this.setState({ copied: undefined })}
        >
          {copied ?? 'Copy'}
        </button>
      </div>
    )
  }
}
