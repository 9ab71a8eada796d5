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

interface FormState<Values> {
  values: Values
  isPristine: boolean
  isSubmitting: boolean
  submissionAttempts: number
}

interface Store {
  subscribe(listener: () => void): (() => void) | { unsubscribe(): void }
}

/** What is used of the result of `useForm`, in version 1. */
interface TanStackForm<Values> {
  state: FormState<Values> & { fieldMeta: Partial<Record<string, { isDirty: boolean }>> }
  options: { defaultValues?: Values; validators?: object; validationLogic?: unknown }
  fieldInfo: Partial<Record<string, { instance: unknown }>>
  store: Store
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
const grow = (meta?: { _arrayVersion?: number }): object => ({
  ...meta,
  _arrayVersion: (meta?._arrayVersion ?? 0) + 1,
})

function renderLists(form: TanStackForm<unknown>, patch: object): void {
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

/** Runs `set`, and gives the fields that it changed, each with its new value. */
function changesBy<F>(
  form: Pick<TanStackForm<unknown>, 'getFieldValue'>,
  mounted: [path: string, field: F][],
  set: () => void,
): { path: string; field: F; value: unknown }[] {
  const read = (path: string): unknown => form.getFieldValue(path as never)
  const fields = mounted.map(([path, field]) => ({ path, field, old: read(path) }))
  set()
  const changes = fields.flatMap(({ path, field, old }) => {
    const value = read(path)
    const parent = path.replace(/(\.[^.[]*|\[\d+])$/, '')
    const isGone = value === undefined && parent !== path && !isRecord(read(parent))
    return isGone || !changedFields([old], [value]).length ? [] : { path, field, value }
  })
  // A list comes before its rows, or it would undo what their listeners do.
  return changes.sort((a, b) => a.path.split(/[.[]/).length - b.path.split(/[.[]/).length)
}

/** Each field that changes gets the calls that its input would make, so its listeners run. */
function write(form: TanStackForm<unknown>, patch: object): void {
  const changes = changesBy(form, mountedFields(form), () => {
    for (const [name, value] of Object.entries(patch)) {
      form.setFieldValue(name as never, value as never, { dontRunListeners: true })
    }
    renderLists(form, patch)
  })
  for (const { field, value } of changes) {
    field.handleChange(value)
    field.handleBlur()
  }
}

function follow(
  form: { state: FormState<unknown> },
  store: Store,
  report: (event: ModelEvent) => void,
): () => void {
  let last = form.state
  const subscription = store.subscribe(() => {
    const { values, submissionAttempts } = last
    last = form.state
    if (last.submissionAttempts > submissionAttempts) report('submit')
    else if (last.submissionAttempts < submissionAttempts) report('load')
    else if (last.values !== values) report(last.isPristine ? 'load' : 'change')
  })
  return typeof subscription === 'function' ? subscription : () => subscription.unsubscribe()
}

function fromVersion1<Values extends object>(form: TanStackForm<Values>): DraftModel<Values> {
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
    subscribe: (report) => follow(form, form.store, report),
    edited() {
      // `isDirty` stays true after a revert, and a touched form ignores newer default values.
      const dirty = Object.entries(form.state.fieldMeta).filter(([, meta]) => meta?.isDirty)
      const dirtyFields = new Set(dirty.map(([path]) => fieldOf(path)))
      const changed = changedFields(form.options.defaultValues, form.state.values)
      return changed.filter((field) => dirtyFields.has(field))
    },
  }
}

/** The same for version 2. */
interface TanStackForm2<Values> {
  state: FormState<Values>
  defaultValues: Values
  atom: Store
  getFieldValue(field: never): unknown
  setFieldValue(field: never, value: never): void
}

type Validation = (
  event: 'submit',
  options?: { onResult: false },
) => Promise<{ results: { result: unknown }[]; thrownError: unknown }>

/** Version 2 has no public way to reach its fields, or to validate as a submit would. */
interface Internals2 {
  _fieldRootNode: { _children: Field2[]; _touchAllFieldsAndCollectSubmitValidators(): Field2[] }
  _atoms: { meta: { submissionAttempts: { set(update: (count: number) => number): void } } }
  _validatorInstances: object[] | null
  _runFormValidation: Validation
}

interface Field2 extends Omit<Field, 'options'> {
  name: string
  meta: { isDirty: boolean }
  _children: Field2[]
  _isMounted: boolean
  _validatorInstances: object[] | null
  _setMeta(update: typeof grow): void
  _runFieldValidation: Validation
}

const withDescendants = (fields: Field2[]): Field2[] =>
  fields.flatMap((field) => [field, ...withDescendants(field._children)])

/** A validator's new run aborts its last, which a submit would take for a pass. So a copy runs. */
function withOwnValidators<Owner extends Field2 | Internals2>(owner: Owner): Owner {
  const extend = <T extends object>(base: T, own: object): T =>
    Object.assign(Object.create(base), own)
  const idle = { abortController: null, debouncer: null }
  return extend(owner, {
    _validatorInstances: owner._validatorInstances?.map((each) => extend(each, idle)),
    _setValidationCount() {},
  })
}

async function issuesOf(path: string, run: ReturnType<Validation>): Promise<Issue[]> {
  const { results, thrownError } = await run
  if (thrownError) throw thrownError
  const issues = results.flatMap(({ result }) => toIssues(path, result))
  // A schema's issue is given for its field, and again for the whole form.
  const placed = new Set(issues.filter((issue) => issue.path).map(({ message }) => message))
  return issues.filter((issue) => issue.path || !placed.has(issue.message))
}

function fromVersion2<Values extends object>(form: TanStackForm2<Values>): DraftModel<Values> {
  const internals = form as unknown as Internals2
  const root = internals._fieldRootNode
  const mounted = (): Field2[] =>
    withDescendants(root._children).filter((field) => field._isMounted)
  return {
    get: () => form.state.values,
    set(patch) {
      const fields = mounted().map((field): [string, Field2] => [field.name, field])
      const changes = changesBy(form, fields, () => {
        for (const [name, value] of Object.entries(patch)) {
          form.setFieldValue(name as never, value as never)
        }
      })
      for (const { path, field, value } of changes) {
        if (Array.isArray(value)) field._setMeta(grow)
        // `setFieldValue` has run the listeners of the field that it names.
        if (!(path in patch)) field.handleChange(value)
        field.handleBlur()
      }
    },
    async validate() {
      const quietly = ['submit', { onResult: false }] as const
      const runs = mounted().map((field) =>
        issuesOf(field.name, withOwnValidators(field)._runFieldValidation(...quietly)),
      )
      const whole = issuesOf('', withOwnValidators(internals)._runFormValidation(...quietly))
      return (await Promise.all([whole, ...runs])).flat()
    },
    async showErrors() {
      if (form.state.isSubmitting) return
      internals._atoms.meta.submissionAttempts.set((count) => count + 1)
      const fields = root._touchAllFieldsAndCollectSubmitValidators()
      await Promise.all(fields.map((field) => field._runFieldValidation('submit')))
      await internals._runFormValidation('submit')
    },
    subscribe: (report) => follow(form, form.atom, report),
    edited: () =>
      changedFields(form.defaultValues, form.state.values).filter((name) =>
        root._children.some((field) => field.name === name && field.meta.isDirty),
      ),
  }
}

/** Makes a draft's `model` of a TanStack Form, of version 1 or 2. */
export function fromTanStackForm<Values extends object>(
  form: TanStackForm<Values> | TanStackForm2<Values>,
): DraftModel<Values> {
  return 'atom' in form ? fromVersion2(form) : fromVersion1(form)
}
