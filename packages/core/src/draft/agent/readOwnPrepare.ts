import type { Call } from '../../call/Call.js'
import type { EditGuard } from '../../call/EditGuard.js'
import { parseInput } from '../../call/parseInput.js'
import { buildSchema, isStandard } from '../../schema/buildSchema.js'
import { ownSchema } from '../../schema/ownSchemas.js'
import { withoutSecrets } from '../../schema/secrets.js'
import { convertAfresh, toJsonSchema } from '../../schema/toJsonSchema.js'
import type { BuiltSchema, Schema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import type { Issue } from '../../shared/types.js'
import type { DraftLink, Preparation } from '../DraftSource.js'
import type { DraftValues } from '../DraftValues.js'
import type { DraftOptions } from '../types.js'
import { DraftView } from './DraftView.js'
import { dropIgnored } from './dropIgnored.js'
import { NEEDS_PERSON } from './hideIssues.js'

/** The schema itself or, if it has hidden fields, one that shows and judges only the others. */
export function ownInput(options: DraftOptions<Schema>): BuiltSchema {
  const schema = buildSchema(options.schema)
  const json = toJsonSchema(schema, 'input')
  if (withoutSecrets(json, options.fields) === json) return schema
  return ownSchema(
    () =>
      withoutSecrets(isStandard(schema) ? convertAfresh(schema, 'input') : json, options.fields),
    async (sent) => {
      const view = new DraftView(options)
      const result = await validate(schema, view.visible(sent))
      // A rule about the whole may be waiting for a hidden field.
      const own = result.issues?.filter((issue) => issue.path && !view.hidesIssue(issue))
      if (!own?.length) return { value: result.issues ? {} : result.value }
      return { issues: own.map(({ path, message }) => ({ path: [path], message })) }
    },
  )
}

/** A message can quote a value, also one that is about the draft as a whole. */
export function visibleOwnIssues(options: DraftOptions<Schema>, issues: Issue[]): Issue[] {
  const view = new DraftView(options)
  const { hidesFields } = view
  const visible = issues.filter((issue) => (issue.path ? !view.hidesIssue(issue) : !hidesFields))
  return visible.length < issues.length ? [...visible, NEEDS_PERSON] : visible
}

/** A prepare for a draft with no model, which replaces all of its values but the hidden ones. */
export async function readOwnPrepare(
  call: Call,
  draft: DraftLink,
  store: DraftValues,
  guard: EditGuard,
): Promise<Preparation> {
  const schema = call.declaration.description?.input
  const options = draft.options()
  const view = new DraftView(options)
  const { sent, value } = await parseInput(call, { namesStrays: true })
  const ignored: string[] = []
  const shown = view.visible(sent, (path) => ignored.push(path))
  const { values, ignored: stripped = [] } = await dropIgnored(schema!, shown, value)
  ignored.push(...stripped)

  const merged = () => view.keepHidden(values, store.getSnapshot().values)
  // Only where fields are hidden can a valid prepare leave the draft invalid.
  const { issues = [] } = view.hidesFields
    ? await validate(buildSchema(options.schema), merged())
    : {}
  return {
    sent: values,
    assertSeen: () =>
      guard.assertSeen(call, {
        draftId: draft.id(),
        draft: view.visible(store.getSnapshot().values),
      }),
    write: () => {
      const whole = merged()
      guard.reset()
      draft.renew()
      store.set(whole)
      return {
        draft: values,
        ...(issues.length > 0 && { issues: visibleOwnIssues(options, issues) }),
        ...(ignored.length > 0 && { ignored }),
      }
    },
  }
}
