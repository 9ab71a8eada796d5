import { createClient, type InArgs, type Transaction } from '@libsql/client'
import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'

/** What a route may do with the database, inside a transaction or outside one. */
export interface Queries {
  all<Row>(sql: string, args?: InArgs): Promise<Row[]>
  get<Row>(sql: string, args?: InArgs): Promise<Row | undefined>
}

export interface Writer extends Queries {
  /** Runs one statement. `id` is the row that it inserted. */
  run(sql: string, args?: InArgs): Promise<{ id: number; changes: number }>
  /** Runs several statements that take no arguments. */
  script(sql: string): Promise<void>
}

export interface Database extends Queries {
  /** The only way to write. All of `work` is saved, or none if it throws. Do not nest it. */
  transaction<Result>(work: (tx: Writer) => Promise<Result>): Promise<Result>
  close(): Promise<void>
}

function queries(source: Pick<Transaction, 'execute'>): Queries {
  const all = async <Row>(sql: string, args: InArgs = []) =>
    (await source.execute({ sql, args })).rows.map((row) => ({ ...row }) as Row)
  return { all, get: async <Row>(sql: string, args?: InArgs) => (await all<Row>(sql, args))[0] }
}

const writer = (tx: Transaction): Writer => ({
  ...queries(tx),
  script: (sql) => tx.executeMultiple(sql),
  async run(sql, args = []) {
    const { lastInsertRowid, rowsAffected } = await tx.execute({ sql, args })
    return { id: Number(lastInsertRowid), changes: rowsAffected }
  },
})

export async function openDatabase(file: string): Promise<Database> {
  mkdirSync(dirname(file), { recursive: true })
  const client = createClient({ url: pathToFileURL(file).href, timeout: 5000 })
  await client.execute('PRAGMA journal_mode = WAL')

  // SQLite has one writer, and waiting for its lock would block the event loop. So writers queue.
  let lastWrite: Promise<unknown> = Promise.resolve()

  return {
    ...queries(client),
    transaction(work) {
      const write = lastWrite.then(async () => {
        const tx = await client.transaction('write')
        try {
          const result = await work(writer(tx))
          await tx.commit()
          return result
        } finally {
          tx.close()
        }
      })
      lastWrite = write.catch(() => {})
      return write
    },
    close: () => lastWrite.then(() => client.close()),
  }
}
