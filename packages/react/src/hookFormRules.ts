// react-hook-form validates only through `trigger`, which shows its errors and erases the server's.
import type { Issue } from '@toolmount/core'

type Group = Record<string, unknown>
type Validator = (value: unknown, values: object) => unknown

/** What is read of a form's `control`. The library has no public way to ask for these. */
export interface Control {
  _fields: Group
  _formValues: Group
  _defaultValues: object
  _names: { disabled?: Set<string> }
  _options: {
    disabled?: boolean
    context?: unknown
    resolver?(values: object, context: unknown, options: object): unknown
  }
}

/** The options of `register`, or a `Controller`'s `rules`. */
interface Rules extends Group {
  name: string
  mount?: boolean
  disabled?: boolean
  validate?: Validator | Record<string, Validator>
}

export const isGroup = (value: unknown): value is Group =>
  typeof value === 'object' && !!value && Object.getPrototypeOf(value) === Object.prototype

export const valueAt = (values: object, path: string): unknown =>
  path.split('.').reduce<unknown>((value, key) => (value as Group | undefined)?.[key], values)

const isEmpty = (value: unknown): boolean =>
  (value ?? '') === '' || Number.isNaN(value) || (Array.isArray(value) && !value.length)

/** A bound is a number or a date. */
const amountOf = (value: unknown): number =>
  Number.isNaN(Number(value)) ? Date.parse(value as string) : Number(value)

const lengthOf = (value: unknown): number => (value as string).length

const BREAKS: Record<string, (value: unknown, limit: unknown) => boolean> = {
  min: (value, limit) => amountOf(value) < amountOf(limit),
  max: (value, limit) => amountOf(value) > amountOf(limit),
  minLength: (value, limit) => lengthOf(value) < Number(limit),
  maxLength: (value, limit) => lengthOf(value) > Number(limit),
  pattern: (value, limit) => typeof value === 'string' && !value.match(limit as RegExp),
}

const readRule = (rule: unknown): { value?: unknown; message?: string } =>
  isGroup(rule) ? rule : { value: rule }

/** The message of the first rule that the field breaks. */
async function checkRules(rules: Rules, values: object): Promise<string | undefined> {
  const value = valueAt(values, rules.name)
  const required = readRule(rules.required)
  if (required.value && (isEmpty(value) || value === false)) {
    if (typeof required.value === 'string') return required.value
    return required.message || 'This field is required.'
  }
  for (const [name, breaks] of Object.entries(BREAKS)) {
    const { value: limit, message } = readRule(rules[name])
    if (isEmpty(value) || isEmpty(limit) || !breaks(value, limit)) continue
    return message || `It breaks the rule ${name}: ${String(limit)}.`
  }
  const { validate = {} } = rules
  for (const validator of typeof validate === 'function' ? [validate] : Object.values(validate)) {
    const verdict = await validator(value, values)
    if (verdict === false) return 'This value is not allowed.'
    if (typeof verdict === 'string' || Array.isArray(verdict)) return String(verdict)
  }
}

function rulesIn(fields: unknown): Rules[] {
  const { _f, ...children } = (fields ?? {}) as { _f?: Rules }
  return [...(_f ? [_f] : []), ...Object.values(children).flatMap(rulesIn)]
}

function flattenErrors(errors: unknown, path: string[]): Issue[] {
  if (typeof errors !== 'object' || !errors) return []
  const { type, message } = errors as Group
  if (typeof message === 'string' || typeof type === 'string') {
    return [{ path: path.join('.'), message: String((message || type) as string) }]
  }
  return Object.entries(errors).flatMap(([key, inner]) =>
    flattenErrors(inner, key === 'root' ? path : [...path, key]),
  )
}

/** What the form's resolver finds or, if it has none, what the rules of its fields do. */
export async function findIssues(control: Control, values: object): Promise<Issue[]> {
  const options = control._options
  if (options.resolver) {
    const silent = { fields: {}, shouldUseNativeValidation: false }
    const { errors } = (await options.resolver(values, options.context, silent)) as Group
    return flattenErrors(errors, [])
  }
  const active = rulesIn(control._fields).filter(({ mount, disabled }) => mount && !disabled)
  const messages = await Promise.all(active.map((rules) => checkRules(rules, values)))
  return messages.flatMap((message, at) => (message ? { path: active[at]!.name, message } : []))
}
