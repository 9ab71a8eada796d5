/** @jsxImportSource preact */
import type { JsonSchema } from '@toolmount/core'
import { childPath, toText, type CallForm } from '../form/CallForm.js'
import { fieldOf, type Field } from '../form/fieldOf.js'
import { plain } from './Value.js'

interface Props {
  form: CallForm
  edit(change: () => void, focusId?: string): void
  path: string
  schema: JsonSchema
  /** Absent for the root. */
  label?: string
  required?: boolean
}

const LONG_TEXT = 200

function Control({ form, edit, path, required, field }: Props & { field: Field }) {
  const { schema, kind } = field
  const value = form.textAt(path)
  const shared = {
    id: path,
    value,
    'aria-required': required,
    'aria-describedby': `${path}%hint`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      edit(() => form.type(path, currentTarget.value)),
  }
  if (kind === 'choice') {
    // What was chosen stays, even when the schema no longer offers it.
    const options = new Set(['', ...field.options.map(toText), value])
    return (
      <select {...shared}>
        {[...options].map((text) => (
          <option key={text} value={text}>
            {text ? plain(text, 100) : '(not set)'}
          </option>
        ))}
      </select>
    )
  }
  const placeholder = 'default' in schema ? plain(toText(schema.default), 100) : ''
  const typed = { ...shared, placeholder, autocomplete: 'off', autocapitalize: 'off' } as const
  // An `<input>` would drop the line breaks.
  const isLong = Number(schema.maxLength) > LONG_TEXT || value.includes('\n')
  if (kind === 'json') return <textarea {...typed} class="code" spellcheck={false} />
  return isLong ? <textarea {...typed} /> : <input {...typed} />
}

/** The controls for one schema, with those of its properties or items inside. */
export function Fields(props: Props) {
  const { form, edit, path, label, required } = props
  const field = fieldOf(props.schema)
  const { description, format, type } = field.schema
  const kind = field.kind === 'json' ? 'JSON' : String(format ?? type ?? 'choice')
  const caption = (
    <>
      <code>{plain(label ?? '', 128)}</code>{' '}
      <span class="kind" aria-hidden="true">
        {plain(kind, 30)}
        {required && ', required'}
      </span>
    </>
  )
  const hint = (
    <p id={`${path}%hint`} class="hint">
      {plain(String(description ?? ''))}
    </p>
  )

  if (field.kind === 'group') {
    const members = field.properties.map(([key, schema]) => (
      <Fields
        {...props}
        key={key}
        path={childPath(path, key)}
        schema={schema}
        label={key || '""'}
        required={field.required.includes(key)}
      />
    ))
    if (label === undefined) {
      return <div class="fields">{members.length ? members : <p class="muted">None.</p>}</div>
    }
    return (
      <fieldset id={path} class="fields" tabIndex={-1}>
        <legend>{caption}</legend>
        {hint}
        {members}
      </fieldset>
    )
  }

  if (field.kind === 'list') {
    const addId = `${path}%add`
    return (
      <fieldset id={path} class="fields" tabIndex={-1}>
        <legend>{caption}</legend>
        {hint}
        {form.rowsAt(path).map((row, index) => (
          <div key={row} class="item">
            <Fields
              {...props}
              path={childPath(path, row)}
              schema={field.item}
              label={`${label}.${index}`}
              required={false}
            />
            <button
              type="button"
              class="icon"
              aria-label={plain(`Remove ${label}.${index}`)}
              onClick={() => edit(() => form.removeRow(path, row), addId)}
            />
          </div>
        ))}
        <button id={addId} type="button" onClick={() => edit(() => {}, form.addRow(path))}>
          Add to {plain(label ?? '', 128)}
        </button>
      </fieldset>
    )
  }

  return (
    <div class="field">
      <label for={path}>{caption}</label>
      <Control {...props} field={field} />
      {hint}
    </div>
  )
}
