import { calls } from '../../call/calls.js'
import { yieldToRender } from '../../page/yieldToRender.js'
import type { FormPage } from '../FormPage.js'
import { isBlank, isSame, valueOf, type FieldValue } from '../read/fields.js'
import { valuesOf } from '../read/values.js'
import { offeredFields } from './read/offered.js'

/**
 * A button such as "use this time" sets a field through the app's state, with no `input` event.
 * What the person's click changes in that way is their edit too.
 */
export async function noteClickEdits(page: FormPage, tool: string): Promise<void> {
  const form = page.element
  if (!form || calls.to(tool).length) return
  const before = valuesOf(offeredFields(form))
  const submits = page.submits.count
  await yieldToRender()
  if (page.element !== form || page.submits.count !== submits || calls.to(tool).length) return
  for (const [name, field] of offeredFields(form)) {
    const value = valueOf(field)
    const changed = name in before && !isSame(before[name] as FieldValue, value)
    if (changed && !isBlank(value)) page.edits.note({ name, form }, 'change')
  }
}
