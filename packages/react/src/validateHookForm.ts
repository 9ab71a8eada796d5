// react-hook-form has no way to validate that shows nothing and leaves the server's errors alone.
import type { Issue } from '@toolmount/core'

type Group = Record<string, unknown>
type Validator = (value: unknown, values: object) => unknown

/** A registered field: its input, and the options of `register` or a `Controller`'s `rules`. */
export interface Field {
  name: string
  mount?: boolean
  ref: { type?: string }
  refs?: object[]
  validate?: Validator | Record<string, Validator>
}

/** What is used of a form's `control`. The library has no public way to ask for most of these. */
export interface Control {
  _fields: Group
  _formValues: Group
  _defaultValues: object
  _formState: { errors: Group; dirtyFields: Group; isSubmitting: boolean; isSubmitted: boolean }
  /** Each reset replaces it. */
  _names: { array: Set<string>; disabled?: Set<string> }
  _options: {
    disabled?: boolean
    context?: unknown
    resolver?: (values: object, context: unknown, options: object) => unknown
    validate?: (context: object) => unknown
  }
  _subjects: Record<string, { subscribe(observer: object): { unsubscribe(): void } }>
  _setValid?(): Promise<void>
  register(name: string, options: object): { onChange(event: object): Promise<unknown> }
}

/** What is used of the result of react-hook-form's `useForm`. */
export interface HookForm {
  control: object
  getValues(): object
  setValue(name: never, value: never, options: { shouldDirty: boolean }): void
  getFieldState(name: never): { invalid: boolean }
  trigger(name: never): Promise<boolean>
  handleSubmit(onValid: () => void): () => Promise<unknown>
}

const REFUSED = 'The form does not accept this.'
let runs = 0

export const valueAt = (values: object, path: string): unknown =>
  path.split('.').reduce<unknown>((value, key) => (value as Group | undefined)?.[key], values)

export function mountedFields(tree: unknown): Field[] {
  const { _f, ...children } = (tree ?? {}) as { _f?: Field }
  return [...(_f?.mount ? [_f] : []), ...Object.values(children).flatMap(mountedFields)]
}

function toIssues(errors: unknown, path: string[]): Issue[] {
  if (typeof errors !== 'object' || !errors) return []
  const { type, message } = errors as Group
  if (typeof message === 'string' || typeof type === 'string') {
    const text = typeof message === 'string' && message
    return [{ path: path.join('.'), message: text || `It breaks the rule "${type as string}".` }]
  }
  return Object.entries(errors).flatMap(([key, inner]) =>
    toIssues(inner, key === 'root' ? path : [...path, key]),
  )
}

/** The field as it is now, under another name. No later reset or unmount reaches it. */
function standIn(field: Field, name: string, values: object): Field {
  const detach = (ref: Field['ref']): Field['ref'] =>
    ref instanceof HTMLInputElement ? (ref.cloneNode() as HTMLInputElement) : { type: ref.type }
  const bind = (validator: Validator): Validator => {
    return (value) => validator(value, values)
  }
  const { ref, refs, validate = {} } = field
  return {
    ...field,
    name,
    ref: detach(ref),
    refs: refs?.map(detach),
    validate:
      typeof validate === 'function'
        ? bind(validate)
        : Object.fromEntries(Object.entries(validate).map(([key, each]) => [key, bind(each)])),
  }
}

/** Has the library judge stand-ins for the fields, so that their errors land where no input looks. */
async function runFieldRules(form: HookForm, values: object): Promise<Issue[]> {
  const control = form.control as Control
  const key = `toolmount${++runs}`
  const { array, disabled } = control._names
  const fields = mountedFields(control._fields).filter(({ name }) => !disabled?.has(name))
  if (!fields.length) return []
  const standIns = fields.map((field, at) => ({ _f: standIn(field, `${key}.${at}`, values) }))
  const names = standIns.map(({ _f }) => _f.name)
  const lists = names.filter((_, at) => array.has(fields[at]!.name))
  const ownValues = fields.map(({ name }) => valueAt(values, name))

  /** The library reads the values and options before `trigger` returns. */
  function start(): Promise<boolean> {
    const { validate } = control._options
    Object.defineProperty(control._fields, key, { value: standIns, configurable: true })
    Object.defineProperty(control._formValues, key, { value: ownValues, configurable: true })
    for (const name of lists) control._names.array.add(name)
    control._options.validate = undefined
    const verdict = form.trigger(names as never)
    control._options.validate = validate
    for (const name of lists) control._names.array.delete(name)
    delete control._formValues[key]
    return verdict
  }

  for (;;) {
    const beforeReset = control._names
    let isValid: boolean
    let errors: unknown[] | undefined
    try {
      isValid = await start()
    } finally {
      errors = control._formState.errors[key] as unknown[] | undefined
      delete control._formState.errors[key]
      delete control._fields[key]
    }
    // A reset ends a validation with no verdict.
    if (control._names !== beforeReset) continue
    const issues = fields.flatMap(({ name }, at) => toIssues(errors?.[at], [name]))
    return isValid || issues.length ? issues : [{ path: '', message: REFUSED }]
  }
}

/** `useForm({ validate })` gives errors by name, a message or a verdict. */
async function runFormRule(control: Control, formValues: object): Promise<Issue[]> {
  const { validate = () => true } = control._options
  const verdict = await validate({ formValues, formState: control._formState, eventType: 'submit' })
  if (!verdict || typeof verdict === 'string') {
    return [{ path: '', message: (verdict as string) || REFUSED }]
  }
  return Object.entries(verdict as Record<string, { message?: string } | undefined>).flatMap(
    ([name, error]) =>
      error ? { path: name in formValues ? name : '', message: error.message || REFUSED } : [],
  )
}

/** What a submit would find: by the form's resolver or, if it has none, by its rules. */
export async function validateHookForm(form: HookForm): Promise<Issue[]> {
  const control = form.control as Control
  const values = { ...form.getValues() }
  const { resolver, context } = control._options
  if (resolver) {
    const silent = { fields: {}, shouldUseNativeValidation: false }
    return toIssues(((await resolver(values, context, silent)) as Group).errors, [])
  }
  return (await Promise.all([runFormRule(control, values), runFieldRules(form, values)])).flat()
}
