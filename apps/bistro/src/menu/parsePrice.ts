/** Reads "7", "7.50", "7,50" or "€7". A number field would take "7,50" for 750. */
export function parsePrice(text: string): number | undefined {
  const [, price] = /^€? ?(\d+\.?\d*|\d+,\d{0,2}) ?€?$/.exec(text.trim()) ?? []
  return price ? Number(price.replace(',', '.')) : undefined
}
