// Gathers the built packages into dist/, so that an install from git gives one package, `toolmount`.
// They then import each other through its own exports, and so share one core.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { writeSkill } from './manual.js'

rmSync('dist', { recursive: true, force: true })

for (const name of readdirSync('packages')) {
  const built = join('packages', name, 'dist')
  for (const file of readdirSync(built, { recursive: true })) {
    if (!/\.(js|d\.ts)$/.test(file)) continue
    const code = readFileSync(join(built, file), 'utf8')
      .replaceAll('@toolmount/', 'toolmount/')
      // The maps point at sources that this package leaves out.
      .replace(/^\/\/# sourceMappingURL=.*/m, '')
    const target = join('dist', name, file)
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(target, code)
  }
}

for (const framework of ['react', 'vue']) {
  writeSkill(framework, join('dist', framework), (text) =>
    text.replaceAll("'@toolmount/", "'toolmount/"),
  )
}
