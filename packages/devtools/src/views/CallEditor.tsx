/** @jsxImportSource preact */
import { ROOT_PATH } from '../form/CallForm.js'
import type { Inspector } from '../Inspector.js'
import { Fields } from './Fields.js'
import { Outcome, plain, Value } from './Value.js'

/** On a phone the answer is below the fold. As a ref, this runs once for each answer. jsdom lacks the method. */
const reveal = (element: HTMLElement | null) =>
  element?.parentElement?.scrollIntoView?.({ block: 'nearest' })

/** Calls a tool from a form or from JSON, and shows the answer. */
export function CallEditor({ inspector, name }: { inspector: Inspector; name: string }) {
  const form = inspector.formFor(name)
  const { answer, pending, jsonError } = form
  const progress = inspector.page
    .calls()
    .find((call) => pending && call.signal === pending.signal)?.progress

  function edit(change: () => void, focusId?: string) {
    change()
    inspector.redraw(focusId)
  }

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        void inspector.call(name)
      }}
    >
      <div class="heading">
        <h4>Arguments</h4>
        {form.hasFields && (
          <div class="switch" role="group" aria-label="Enter arguments as">
            {(['Form', 'JSON'] as const).map((mode) => (
              <button
                type="button"
                aria-pressed={form.mode === mode}
                onClick={() => edit(() => (form.mode = mode))}
              >
                {mode}
              </button>
            ))}
          </div>
        )}
      </div>
      {form.showsJson ? (
        <textarea
          id="json"
          class="code"
          aria-label="Arguments as JSON"
          aria-invalid={!!jsonError}
          spellcheck={false}
          autocapitalize="off"
          value={form.json}
          onInput={({ currentTarget }) => edit(() => (form.typedJson = currentTarget.value))}
        />
      ) : (
        <Fields form={form} edit={edit} path={ROOT_PATH} schema={form.schema!} required />
      )}
      <div class="actions">
        <button
          id="call"
          class="primary"
          aria-disabled={!!pending || !inspector.catalog.listed.has(name)}
        >
          Call
        </button>
        {pending && (
          <button type="button" onClick={() => edit(() => form.cancel(), 'call')}>
            Cancel call
          </button>
        )}
        <button type="button" class="reset" onClick={() => edit(() => form.reset())}>
          Reset
        </button>
      </div>
      <div class="answer">
        <div class="heading" role="status">
          {pending && <span>{plain(progress?.message ?? 'Waiting for the answer…')}</span>}
          {jsonError && <p class="note">{plain(jsonError)}</p>}
          {answer && (
            <h4>
              Result <Outcome outcome={answer.outcome} />
            </h4>
          )}
        </div>
        {answer?.next && (
          <button type="button" class="next" onClick={() => inspector.goToCommit(answer.next!)}>
            Next: <code>{plain(answer.next, 128)}</code>
          </button>
        )}
        {answer && (
          <div ref={reveal}>
            <Value label="Result" value={answer.result} />
          </div>
        )}
      </div>
    </form>
  )
}
