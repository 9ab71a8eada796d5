import type { Queries } from '../database/openDatabase.js'
import type { Product } from './schemas.js'

export async function listProducts(db: Queries): Promise<Product[]> {
  const rows = await db.all<Omit<Product, 'soldOut'> & { soldOut: number }>(
    `SELECT id, name, description, category, diet, price_cents AS priceCents, sold_out AS soldOut
     FROM bistro_products ORDER BY rowid`,
  )
  return rows.map((row) => ({ ...row, soldOut: row.soldOut === 1 }))
}
