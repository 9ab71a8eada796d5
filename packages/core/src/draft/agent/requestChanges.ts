// What a draft's commit would change in its record, as the person reads it.
import type { RequestChange } from '../../definition/tool.js'
import { toText } from '../../ledger/toText.js'
import { changedPaths, lookOf, valueAt, type Values } from '../../ledger/values.js'
import type { DraftView } from './DraftView.js'

function describe(path: string[], wholes: Values[], view: DraftView): RequestChange {
  const change = { field: path.join('.'), label: view.labelOf(path) }
  if (view.hides(path)) return change
  const values = wholes.map((whole) => valueAt(whole, path))
  const [oldIds, newIds] = values.map((value) => lookOf(view.idsAt(value, path)))
  // Only a hidden value in a list's row has changed.
  if (oldIds === newIds) return change

  const toTexts = (withIds: boolean): string[] =>
    values.map((value) => toText(view.labelsAt(value, path, withIds)))
  const texts = toTexts(false)
  const [from, to] = texts[0] === texts[1] ? toTexts(true) : texts
  return { ...change, from, to }
}

export function requestChanges(record: Values, values: Values, view: DraftView): RequestChange[] {
  // The keys inside a hidden field may be data too.
  const isWhole = (path: string[]): boolean => view.isChoice(path) || view.hides(path)
  return changedPaths(record, values, isWhole).map((path) => describe(path, [record, values], view))
}
