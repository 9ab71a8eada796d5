import type { DraftModel, ModelEvent } from '@toolmount/core'
import { changedFields } from '@toolmount/core/binding'

type Path = (string | number)[]
type Report = (event: ModelEvent) => void

/** What is used of the result of Ant Design's `Form.useForm`. */
interface AntForm {
  getFieldsValue(all: true): object
  getFieldValue(name: never): unknown
  getFieldInstance(name: never): unknown
  setFieldValue(name: never, value: never): void
  setFields(fields: never[]): void
  isFieldsTouched(names: never[]): boolean
  validateFields(namesOrOptions?: never): Promise<unknown>
  submit(): void
}

/** What `Form.Item` uses. The public setters skip `onValuesChange` and `dependencies`. */
interface Hooks {
  getFields(): { name: Path; value: unknown }[]
  getInitialValue(path: Path): unknown
  dispatch(action: { type: 'updateValue'; namePath: Path; value: unknown }): void
  registerField(field: object): () => void
}

interface Refusal {
  errorFields?: { name: Path; errors: string[] }[]
}

const submitListeners = /* @__PURE__ */ new WeakMap<AntForm, Set<Report>>()

const hooksOf = (form: object): Hooks =>
  (form as { getInternalHooks(mark: string): Hooks }).getInternalHooks('RC_FORM_INTERNAL_HOOKS')

const differ = (a: unknown, b: unknown): boolean => changedFields([a], [b]).length > 0

/** A dialog's button calls `submit()` or `validateFields()`, and no event tells of either. */
function listenersOf(form: AntForm): Set<Report> {
  const known = submitListeners.get(form)
  if (known) return known
  const listeners = new Set<Report>()
  submitListeners.set(form, listeners)
  const methods = form as unknown as Record<string, (...args: unknown[]) => unknown>
  for (const name of ['submit', 'validateFields']) {
    const original = methods[name]!
    methods[name] = (...args) => {
      // Before it, since the library drops a validation that a later one overtakes.
      if (name === 'submit' || !args.length) listeners.forEach((report) => report('submit'))
      return original(...args)
    }
  }
  return listeners
}

async function write(form: AntForm, patch: object): Promise<void> {
  const hooks = hooksOf(form)
  const read = (path: Path): unknown => form.getFieldValue(path as never)
  const fields = hooks.getFields()
  // `setFieldsValue` would merge nested objects.
  for (const [name, value] of Object.entries(patch)) {
    form.setFieldValue(name as never, value as never)
  }

  const changes = fields.flatMap(({ name, value: old }) => {
    const value = read(name)
    const parent = read(name.slice(0, -1))
    const isGone = value === undefined && (!parent || Array.isArray(parent))
    return isGone || !differ(old, value) ? [] : { name, value }
  })
  // A value with no item of its own may be another's dependency all the same.
  for (const [field, value] of Object.entries(patch)) {
    if (!changes.some(({ name }) => name[0] === field)) changes.push({ name: [field], value })
  }
  // A list comes before its rows, or it would undo what their callbacks do.
  changes.sort((a, b) => a.name.length - b.name.length)
  for (const { name, value } of changes) {
    form.setFields([{ name, touched: true } as never])
    hooks.dispatch({ type: 'updateValue', namePath: name, value })
  }
  await form.validateFields(changes.map(({ name }) => name) as never).catch(() => {})
}

/** Makes a draft's `model` of an Ant Design form. */
export function fromAntForm(form: AntForm): DraftModel<object> {
  const get = (): object => form.getFieldsValue(true)
  // Now, since this render may hand `form.submit` to a button.
  const listeners = listenersOf(form)
  return {
    get,
    set: (patch) => write(form, patch),
    async validate() {
      try {
        await form.validateFields({ validateOnly: true } as never)
        return []
      } catch (thrown) {
        const { errorFields } = thrown as Refusal
        if (!errorFields) throw thrown
        return errorFields.flatMap(({ name, errors }) =>
          errors.map((message) => ({ path: name.join('.'), message })),
        )
      }
    },
    showErrors: () => form.validateFields({} as never).catch(() => {}),
    edited() {
      const hooks = hooksOf(form)
      const mounted = new Set(hooks.getFields().map(({ name }) => name[0]))
      // Only an item knows that it was touched, and only while it is mounted.
      const isEdited = ([name, value]: [string, unknown]): boolean =>
        mounted.has(name)
          ? form.isFieldsTouched([name as never])
          : differ(hooks.getInitialValue([name]), value)
      return Object.entries(get())
        .filter(isEdited)
        .map(([name]) => name)
    },
    subscribe(report) {
      listeners.add(report)
      // An item with no name hears of all that happens to the form.
      const unregister = hooksOf(form).registerField({
        props: {},
        getNamePath: () => [],
        isFieldValidating: () => false,
        onStoreChange: (_: object, __: unknown, { type }: { type: string }) =>
          report(type === 'reset' ? 'load' : 'change'),
      })
      return () => {
        listeners.delete(report)
        unregister()
      }
    },
    inputOf(path) {
      const instance = form.getFieldInstance(path.split('.') as never)
      const input = (instance as { nativeElement?: unknown } | undefined)?.nativeElement ?? instance
      return input instanceof Element ? input : undefined
    },
  }
}
