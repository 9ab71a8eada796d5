import { buildSchema, isStandardSchema, optionKinds } from '@toolmount/core/binding'
import {
  isProxy,
  onWatcherCleanup,
  shallowRef,
  toRaw,
  toValue,
  triggerRef,
  unref,
  watchEffect,
} from 'vue'
import { watchReads } from './watchReads.js'

type Options = Record<string, unknown>

/** Builds the schema only when the core asks for it, and follows what it reads from then on. */
function trackSchema(source: unknown, onChange: () => void): () => unknown {
  function build(): unknown {
    const schema = buildSchema(unref(source) as object)
    // A proxy would break a library's schema.
    if (isStandardSchema(schema)) return toRaw(schema)
    // Reading it all follows any reactive part. The core converts again only for a new object.
    JSON.stringify(schema)
    return { ...schema }
  }
  const reads = watchReads(onChange)
  onWatcherCleanup(reads.stop)
  let built: unknown
  return () => (built ??= reads.track(build))
}

/** Reads a reactive list or object now, so that a change inside it is noticed. */
const snapshot = (value: unknown): unknown =>
  isProxy(value) ? (Array.isArray(value) ? [...value] : { ...(value as object) }) : value

/** A template ref holds an element or a component, and may be undefined until that is mounted. */
function toElement(source: unknown): unknown {
  if (source === undefined) return
  const target = toValue(source) as { $el?: Element } | null | undefined
  if (!target?.$el) return target ?? null
  // A component's root can change with any render.
  return {
    get current() {
      return target.$el
    },
  }
}

function unwrap(source: unknown, onChange: () => void): Options | Options[] {
  const given = (toValue(source) ?? {}) as Options
  if (Array.isArray(given)) return given.map((each) => unwrap(each, onChange) as Options)
  const options: Options = {}
  const faults: unknown[] = []
  for (const [key, value] of Object.entries(given)) {
    const kind = optionKinds[key]
    try {
      if (kind === 'callback') options[key] = value
      else if (kind === 'group') options[key] = unref(value) && unwrap(value, onChange)
      else if (kind === 'schema') options[key] = unref(value) && trackSchema(value, onChange)
      else if (kind === 'element') options[key] = toElement(value)
      else options[key] = snapshot(toValue(value))
    } catch (fault) {
      faults.push(fault)
    }
  }
  // A getter may well throw while `enabled` is off. Either way, no old value may stay listed.
  const isOff = 'enabled' in options && !options.enabled
  if (faults.length && !isOff) console.error('[toolmount]', ...faults)
  return faults.length ? { ...options, enabled: false } : options
}

/** Calls `update` with plain options, now and whenever a ref or getter among them changes. */
export function watchOptions<Plain>(source: unknown, update: (options: Plain) => void): void {
  const schemaChanges = shallowRef()
  watchEffect(() => {
    void schemaChanges.value
    update(unwrap(source, () => triggerRef(schemaChanges)) as Plain)
  })
}
