import { copyFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { migrate } from '../src/database/migrate.js'
import { migrations } from '../src/database/migrations.js'
import { openDatabase } from '../src/database/openDatabase.js'
import { openDesk, refund } from './openDesk.js'
import { openTestApi, temporaryDatabaseFile } from './openTestApi.js'

const version = async (db) => (await db.get('PRAGMA user_version')).user_version
const addNotes = (tx) => tx.script('CREATE TABLE notes (text TEXT)')

/** A copy of a database that version 1 wrote. Never regenerate the fixture: users have such files. */
function copyOfVersion1() {
  const file = temporaryDatabaseFile()
  copyFileSync(new URL('fixtures/version-1.sqlite', import.meta.url), file)
  return file
}

async function rowsByTable(db) {
  const tables = await db.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
  return Object.fromEntries(
    await Promise.all(
      tables.map(async ({ name }) => [name, await db.all(`SELECT * FROM ${name}`)]),
    ),
  )
}

test('a version 1 database opens with every row, and still answers an old retry', async () => {
  const untouched = await openDatabase(copyOfVersion1())
  onTestFinished(() => untouched.close())
  expect(await version(untouched)).toBe(1)

  const file = copyOfVersion1()
  const { db } = await openTestApi({ file })
  expect(await version(db)).toBe(migrations.length)
  expect(await rowsByTable(db)).toMatchObject(await rowsByTable(untouched))

  const { user, refunds } = await openDesk('maya', { file })
  expect((await user.get('/tickets/1')).body.refunds).toMatchObject([refund])
  expect((await user.get('/support-requests')).body).toMatchObject([{ subject: 'Größe ändern 🙂' }])
  expect((await user.commit('/orders/1001/refunds', refund, 'fixture')).body.refundId).toBe(1)
  expect(await refunds()).toHaveLength(1)
})

test('an upgraded database has the same tables as a new one, so no released step was edited', async () => {
  const schema = async (options) => {
    const { db } = await openTestApi(options)
    const rows = await db.all('SELECT name, sql FROM sqlite_schema ORDER BY name')
    return rows.map(({ name, sql }) => [name, sql?.replace(/\s+/g, ' ')])
  }
  expect(await schema({ file: copyOfVersion1() })).toEqual(await schema({}))
})

test('a new version runs once, and one that fails changes nothing', async () => {
  const { db } = await openTestApi()
  const broken = (tx) => tx.run('DELETE FROM nowhere')
  await expect(migrate(db, [...migrations, [addNotes, broken]])).rejects.toThrow('nowhere')
  expect(await version(db)).toBe(migrations.length)

  await migrate(db, [...migrations, [addNotes]])
  await migrate(db, [...migrations, [addNotes]])
  expect(await version(db)).toBe(migrations.length + 1)
  expect(await db.all('SELECT * FROM notes')).toEqual([])
})

test('a database from newer code is refused and left alone', async () => {
  const { db } = await openTestApi()
  await migrate(db, [...migrations, [addNotes]])
  await expect(migrate(db, migrations)).rejects.toThrow('Update the code')
  expect(await version(db)).toBe(migrations.length + 1)
})
