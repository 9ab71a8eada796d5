import { isStandard } from '../schema/buildSchema.js'
import { validate } from '../schema/validate.js'
import type { Issue } from '../shared/types.js'
import { isRecord, messageOf } from '../shared/values.js'
import type { DraftModel } from './types.js'
import { changedFields } from './changedFields.js'

interface HasValidators {
  options: { validators?: object }
}

/** What is used of the result of TanStack Form's `useForm`. */
interface TanStackForm<Values> {
  state: { values: Values; fieldMeta: Partial<Record<string, { isDirty: boolean }>> }
  options: { defaultValues?: Values; validators?: object }
  fieldInfo: Partial<Record<string, { instance: unknown }>>
  getFieldValue(field: never): unknown
  setFieldValue(field: never, value: never): void
  setFieldMeta(field: never, update: never): void
}

/** `onSubmitAsync` is left out, since apps send the form from it. */
const VALIDATORS = /^on((Change|Blur|Dynamic)(Async)?|Submit)$/

function toIssues(path: string, error: unknown): Issue[] {
  if (!error) return []
  if (Array.isArray(error)) return error.flatMap((each) => toIssues(path, each))
  if (!isRecord(error) || !('fields' in error || 'form' in error)) {
    return [{ path, message: messageOf(error) }]
  }
  const byField = Object.entries({ '': error.form, ...(error.fields as object) })
  return byField.flatMap(([field, each]) => toIssues(field, each))
}

/** The library's own ways to validate mark fields as touched and show their errors. */
async function runValidators(
  { options }: HasValidators,
  path: string,
  context: { value: unknown; formApi?: object; fieldApi?: object },
): Promise<Issue[]> {
  async function run([name, validator]: [string, object | undefined]): Promise<Issue[]> {
    if (!validator || !VALIDATORS.test(name)) return []
    if (!isStandard(validator)) {
      const { signal } = new AbortController()
      return toIssues(path, await (validator as (_: object) => unknown)({ ...context, signal }))
    }
    const { issues = [] } = await validate(validator, context.value)
    return issues.map((issue) => ({ ...issue, path: [path, issue.path].filter(Boolean).join('.') }))
  }
  return (await Promise.all(Object.entries(options.validators ?? {}).map(run))).flat()
}

const fieldOf = (path: string): string => path.split(/[.[]/)[0]!

/** A field with `mode="array"` renders when this count grows, which `setFieldValue` leaves alone. */
function renderLists(form: TanStackForm<unknown>, patch: object): void {
  const grow = (meta?: { _arrayVersion?: number }): object => ({
    ...meta,
    _arrayVersion: (meta?._arrayVersion ?? 0) + 1,
  })
  for (const path of Object.keys(form.state.fieldMeta)) {
    if (fieldOf(path) in patch && Array.isArray(form.getFieldValue(path as never))) {
      form.setFieldMeta(path as never, grow as never)
    }
  }
}

/** Makes a draft's `model` of a TanStack Form. */
export function fromTanStackForm<Values extends object>(
  form: TanStackForm<Values>,
): DraftModel<Values> {
  return {
    get: () => form.state.values,
    set(patch) {
      for (const [field, value] of Object.entries(patch)) {
        form.setFieldValue(field as never, value as never)
      }
      renderLists(form, patch)
    },
    async validate() {
      const runs = Object.entries(form.fieldInfo).flatMap(([path, info]) => {
        const fieldApi = info?.instance as HasValidators | null
        const value = form.getFieldValue(path as never)
        return fieldApi ? runValidators(fieldApi, path, { value, fieldApi }) : []
      })
      const whole = runValidators(form, '', { value: form.state.values, formApi: form })
      return (await Promise.all([whole, ...runs])).flat()
    },
    edited() {
      // `isDirty` stays true after a revert, and a touched form ignores newer default values.
      const dirty = Object.entries(form.state.fieldMeta).filter(([, meta]) => meta?.isDirty)
      const dirtyFields = new Set(dirty.map(([path]) => fieldOf(path)))
      const changed = changedFields(form.options.defaultValues, form.state.values)
      return changed.filter((field) => dirtyFields.has(field))
    },
  }
}
