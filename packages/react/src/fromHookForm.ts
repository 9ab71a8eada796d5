import { ToolError, type DraftModel, type Issue } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'
import { findIssues, isGroup, valueAt, type Control } from './hookFormRules.js'

/** What is used of the result of react-hook-form's `useForm`. */
interface HookForm {
  control: object
  getValues(): object
  setValue(name: never, value: never, options: { shouldDirty: boolean }): void
  getFieldState(name: never): { invalid: boolean; isDirty: boolean }
  trigger(name: never): Promise<boolean>
}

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
  const isChanged = (path: string): boolean =>
    changedFields([valueAt(values, path)], [valueAt(patched, path)]).length > 0
  const disabled = control._options.disabled
    ? Object.keys(patch)
    : [...(control._names.disabled ?? [])]
  const issues: Issue[] = disabled
    .filter(isChanged)
    .map((path) => ({ path, message: 'This field is disabled.' }))
  if (!issues[0]) return
  const message = `Invalid input at ${issues[0].path}: ${issues[0].message}`
  throw new ToolError('invalid_input', message, { issues })
}

/** Makes a draft's `model` of a react-hook-form form. */
export function fromHookForm(form: HookForm): DraftModel<object> {
  const control = form.control as Control
  return {
    get: () => form.getValues(),
    async set(patch) {
      assertEnabled(control, form.getValues(), patch)
      for (const [name, value] of Object.entries(patch)) {
        const shown = withBlanks(value, control._formValues[name])
        // As dirty, so that `keepDirtyValues` keeps it through a refetch.
        form.setValue(name as never, shown as never, { shouldDirty: true })
        control._formValues[name] = value
      }
      // An error that is on screen must not outlast its cause.
      const invalid = Object.keys(patch).filter((name) => form.getFieldState(name as never).invalid)
      if (invalid.length) await form.trigger(invalid as never)
    },
    validate: () => findIssues(control, form.getValues()),
    // A field with no default is filled in as it mounts, or by an app that loads with `setValue`.
    edited: () =>
      changedFields(control._defaultValues, form.getValues()).filter(
        (name) => name in control._defaultValues || form.getFieldState(name as never).isDirty,
      ),
  }
}
