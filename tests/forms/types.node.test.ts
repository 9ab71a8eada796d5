import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'

test('the tool attributes and the options are typed in JSX and in Vue templates', () => {
  const checker = createRequire(import.meta.url).resolve('vue-tsc/bin/vue-tsc.js')
  const { status, stdout } = spawnSync(process.execPath, [checker, '-p', 'types'], {
    cwd: import.meta.dirname,
    encoding: 'utf8',
  })
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' })
}, 180_000)
