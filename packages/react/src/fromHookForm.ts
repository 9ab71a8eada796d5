import { ToolError, type DraftModel, type Issue, type ModelEvent } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'
import {
  mountedFields,
  validateHookForm,
  valueAt,
  type Control,
  type Field,
  type HookForm,
} from './validateHookForm.js'

type Group = Record<string, unknown>

/** For each form, the fields written since it loaded. `setValue` alone marks none as dirty. */
const written = /* @__PURE__ */ new WeakMap<Control, Set<string>>()

const isGroup = (value: unknown): value is Group =>
  typeof value === 'object' && !!value && Object.getPrototypeOf(value) === Object.prototype

function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy)
  if (!isGroup(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copy(inner)]))
}

const differsAt = (path: string, before: object, after: object): boolean =>
  changedFields([valueAt(before, path)], [valueAt(after, path)]).length > 0

/**
 * Fills each gap in `value` with what an empty widget holds. Given `undefined`, an input would keep
 * its text, and a `Controller` would go back to its first value.
 */
function withBlanks(value: unknown, old: unknown): unknown {
  if (Array.isArray(value) && Array.isArray(old)) {
    return value.map((item, at) => withBlanks(item, old[at]))
  }
  if (isGroup(old) && (value === undefined || isGroup(value))) {
    const keys = Object.keys({ ...old, ...value })
    return Object.fromEntries(keys.map((key) => [key, withBlanks(value?.[key], old[key])]))
  }
  if (value !== undefined || old === undefined) return value
  if (Array.isArray(old)) return []
  return typeof old === 'boolean' ? false : typeof old === 'object' ? null : ''
}

/** `setValue` would write to them all the same. */
function assertEnabled(control: Control, values: object, patch: object): void {
  const patched = { ...values, ...patch }
  const disabled = control._options.disabled
    ? Object.keys(patch)
    : [...(control._names.disabled ?? [])]
  const issues: Issue[] = disabled
    .filter((path) => differsAt(path, values, patched))
    .map((path) => ({ path, message: 'This field is disabled.' }))
  if (!issues[0]) return
  const message = `Invalid input at ${issues[0].path}: ${issues[0].message}`
  throw new ToolError('invalid_input', message, { issues })
}

/** Tells the library that the person has changed a field and left it. */
function announce(form: HookForm, field: Field, before: object, after: object): Promise<unknown>[] {
  const control = form.control as Control
  const { name } = field
  const wanted = valueAt(after, name)
  const value = withBlanks(wanted, valueAt(before, name))
  const [, parentPath, key] = /^(?:(.*)\.)?(.*)$/.exec(name)!
  const parentIn = (values: object): unknown => (parentPath ? valueAt(values, parentPath) : values)
  // Its row or group is gone.
  if (wanted === undefined && !isGroup(parentIn(after))) return []

  // The callback of an earlier field may have emptied it.
  if (differsAt(name, control._formValues, after)) {
    form.setValue(name as never, value as never, { shouldDirty: true })
  }
  // Only `register` gives out the handler. With the field's own options it changes nothing.
  const handlers = control.register(name, { ...field, disabled: undefined })
  const target = { name, value, checked: value === true, valueAsNumber: Number(value) }
  const changed = handlers.onChange({ type: 'change', target })
  const held = valueAt(control._formValues, name)
  const left = handlers.onChange({ type: 'blur', target: { ...target, value: held } })
  if (wanted === undefined) delete (parentIn(control._formValues) as Group)[key!]
  return [changed, left]
}

async function write(form: HookForm, patch: object): Promise<void> {
  const control = form.control as Control
  const before = { ...form.getValues() }
  const after = { ...before, ...patch }
  assertEnabled(control, before, patch)
  const fields = mountedFields(control._fields).filter(
    ({ name }) => !control._names.array.has(name) && differsAt(name, before, after),
  )
  for (const [name, value] of Object.entries(patch)) {
    const shown = withBlanks(value, control._formValues[name])
    // As dirty, so that `keepDirtyValues` keeps it through a refetch.
    form.setValue(name as never, shown as never, { shouldDirty: true })
    // The library changes its values in place, and `after` must keep the patch.
    control._formValues[name] = copy(value)
  }
  await Promise.all(fields.flatMap((field) => announce(form, field, before, after)))

  // A list, or a value with no input, has no handler that would do these.
  const invalid = Object.keys(patch).filter((name) => form.getFieldState(name as never).invalid)
  if (control._formState.isSubmitted && invalid.length) await form.trigger(invalid as never)
  await control._setValid?.()
}

function follow(control: Control, report: (event: ModelEvent) => void): () => void {
  const names = new Set<string>()
  written.set(control, names)
  let loaded = { ...control }
  let { isSubmitting } = control._formState
  let isLoading = false

  function next(update: { name?: string; isSubmitting?: boolean }): void {
    const isLoad =
      control._names !== loaded._names || control._defaultValues !== loaded._defaultValues
    if (isLoad) {
      if (control._formValues !== loaded._formValues) names.clear()
      loaded = { ...control }
      // An app may go on to load its record by `setValue`.
      isLoading = true
      queueMicrotask(() => (isLoading = false))
    }
    if ('name' in update) {
      const fields = update.name?.split('.', 1) ?? Object.keys(control._formValues)
      for (const field of fields) names[isLoading ? 'delete' : 'add'](field)
    }
    const isSubmit = update.isSubmitting && !isSubmitting
    isSubmitting = update.isSubmitting ?? isSubmitting
    report(isSubmit ? 'submit' : isLoad ? 'load' : 'change')
  }

  // `subscribe` would have the library copy all values at each keystroke.
  const subscriptions = Object.values(control._subjects).map((each) => each.subscribe({ next }))
  return () => subscriptions.forEach((each) => each.unsubscribe())
}

/** Makes a draft's `model` of a react-hook-form form. */
export function fromHookForm(form: HookForm): DraftModel<object> {
  const control = form.control as Control
  return {
    get: () => form.getValues(),
    set: (patch) => write(form, patch),
    validate: () => validateHookForm(form),
    async showErrors() {
      // The submit that called `commit()` has shown them.
      if (control._formState.isSubmitting) return
      // It must not count as a success, after which apps reset their form.
      const refuse = (): never => {
        throw new Error('The draft is invalid.')
      }
      await form
        .handleSubmit(refuse)()
        .catch(() => {})
    },
    // What an input with no default fills in differs from the defaults too.
    edited: () =>
      changedFields(control._defaultValues, form.getValues()).filter(
        (name) => control._formState.dirtyFields[name] || written.get(control)?.has(name),
      ),
    subscribe: (report) => follow(control, report),
    inputOf(path) {
      const { _f } = (valueAt(control._fields, path) ?? {}) as { _f?: Field }
      return _f?.ref instanceof Element ? _f.ref : undefined
    },
  }
}
