/**
 * Reads euros as people type them, with a point or a comma before the cents. Anything else stays
 * text, which the schema refuses: "1,500" is 1500 to some and 1.5 to others.
 */
export function readAmount(text = '') {
  const digits = text.replace('€', '').trim()
  if (!digits) return undefined
  return /^-?(\d+[.,]?|\d*[.,]\d{1,2})$/.test(digits) ? Number(digits.replace(',', '.')) : text
}
