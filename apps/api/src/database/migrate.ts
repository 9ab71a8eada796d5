import type { Database, Writer } from './openDatabase.js'

export interface Upgrade {
  /** The database had no tables when the server started, so it holds nobody's data. */
  isNew: boolean
}

/** The steps that take the database from one version to the next. */
export type Migration = ((tx: Writer, upgrade: Upgrade) => Promise<void>)[]

/** Brings the database to the newest version, or leaves it as it was if a step fails. */
export function migrate(db: Database, migrations: Migration[]): Promise<void> {
  return db.transaction(async (tx) => {
    const row = await tx.get<{ user_version: number }>('PRAGMA user_version')
    const version = row?.user_version ?? 0
    if (version > migrations.length) {
      throw new Error(
        `The database is at version ${version}, but this code knows only up to ${migrations.length}. Update the code, or use another database file.`,
      )
    }
    for (const step of migrations.slice(version).flat()) await step(tx, { isNew: version === 0 })
    await tx.run(`PRAGMA user_version = ${migrations.length}`)
  })
}
