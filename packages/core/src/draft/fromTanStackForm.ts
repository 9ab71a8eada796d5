import { isStandard } from '../schema/buildSchema.js'
import { validate } from '../schema/validate.js'
import type { Issue } from '../shared/types.js'
import { isRecord, messageOf } from '../shared/values.js'
import type { DraftModel, ModelEvent } from './types.js'
import { changedFields } from './changedFields.js'

interface HasValidators {
  options: { validators?: object }
}

interface Field extends HasValidators {
  handleChange(value: unknown): void
  handleBlur(): void
}

/** What is used of the result of TanStack Form's `useForm`. */
interface TanStackForm<Values> {
  state: {
    values: Values
    fieldMeta: Partial<Record<string, { isDirty: boolean }>>
    isPristine: boolean
    isSubmitting: boolean
    submissionAttempts: number
  }
  options: { defaultValues?: Values; validators?: object; validationLogic?: unknown }
  fieldInfo: Partial<Record<string, { instance: unknown }>>
  store: { subscribe(listener: () => void): (() => void) | { unsubscribe(): void } }
  baseStore: { setState(update: never): void }
  getFieldValue(field: never): unknown
  setFieldValue(field: never, value: never, options: { dontRunListeners: boolean }): void
  setFieldMeta(field: never, update: never): void
  validateAllFields(cause: 'submit'): Promise<unknown>
  validateSync(cause: 'submit'): unknown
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
  form: TanStackForm<unknown>,
  { options }: HasValidators,
  path: string,
  context: { value: unknown; formApi?: object; fieldApi?: object },
): Promise<Issue[]> {
  async function run([name, validator]: [string, object | undefined]): Promise<Issue[]> {
    if (!validator || !VALIDATORS.test(name)) return []
    if (name.startsWith('onDynamic') && !form.options.validationLogic) return []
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

const mountedFields = (form: TanStackForm<unknown>): [path: string, field: Field][] =>
  Object.entries(form.fieldInfo).flatMap(([path, info]) =>
    info?.instance ? [[path, info.instance as Field]] : [],
  )

/** Each field that changes gets the calls that its input would make, so its listeners run. */
function write(form: TanStackForm<unknown>, patch: object): void {
  const read = (path: string): unknown => form.getFieldValue(path as never)
  const fields = mountedFields(form).map(([path, field]) => ({ path, field, old: read(path) }))
  for (const [name, value] of Object.entries(patch)) {
    form.setFieldValue(name as never, value as never, { dontRunListeners: true })
  }
  renderLists(form, patch)

  const changes = fields.flatMap(({ path, field, old }) => {
    const value = read(path)
    const parent = path.replace(/(\.[^.[]*|\[\d+])$/, '')
    const isGone = value === undefined && parent !== path && !isRecord(read(parent))
    return isGone || !changedFields([old], [value]).length ? [] : { path, field, value }
  })
  // A list comes before its rows, or it would undo what their listeners do.
  changes.sort((a, b) => a.path.split(/[.[]/).length - b.path.split(/[.[]/).length)
  for (const { field, value } of changes) {
    field.handleChange(value)
    field.handleBlur()
  }
}

function follow(form: TanStackForm<unknown>, report: (event: ModelEvent) => void): () => void {
  let last = form.state
  const subscription = form.store.subscribe(() => {
    const { values, submissionAttempts } = last
    last = form.state
    if (last.submissionAttempts > submissionAttempts) report('submit')
    else if (last.submissionAttempts < submissionAttempts) report('load')
    else if (last.values !== values) report(last.isPristine ? 'load' : 'change')
  })
  return typeof subscription === 'function' ? subscription : () => subscription.unsubscribe()
}

/** Makes a draft's `model` of a TanStack Form. */
export function fromTanStackForm<Values extends object>(
  form: TanStackForm<Values>,
): DraftModel<Values> {
  return {
    get: () => form.state.values,
    set: (patch) => write(form, patch),
    async validate() {
      const runs = mountedFields(form).map(([path, fieldApi]) =>
        runValidators(form, fieldApi, path, { value: form.getFieldValue(path as never), fieldApi }),
      )
      const whole = runValidators(form, form, '', { value: form.state.values, formApi: form })
      return (await Promise.all([whole, ...runs])).flat()
    },
    // `handleSubmit` would go on to send a form that only the draft's schema refuses.
    async showErrors() {
      if (form.state.isSubmitting) return
      const count = (state: { submissionAttempts: number }): object => ({
        ...state,
        submissionAttempts: state.submissionAttempts + 1,
      })
      form.baseStore.setState(count as never)
      await form.validateAllFields('submit')
      form.validateSync('submit')
    },
    subscribe: (report) => follow(form, report),
    edited() {
      // `isDirty` stays true after a revert, and a touched form ignores newer default values.
      const dirty = Object.entries(form.state.fieldMeta).filter(([, meta]) => meta?.isDirty)
      const dirtyFields = new Set(dirty.map(([path]) => fieldOf(path)))
      const changed = changedFields(form.options.defaultValues, form.state.values)
      return changed.filter((field) => dirtyFields.has(field))
    },
  }
}
