// Makes a project outside the checkout that has Toolmount as a user would get it.
import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

export const root = fileURLToPath(new URL('..', import.meta.url))

/** Resolves with what the command printed. Its error carries all of that too. */
export async function run(cwd, command, ...args) {
  // `npm run` passes its own project's settings down through these.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$/.test(name)),
  )
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout
  } catch (error) {
    throw new Error(error.message + error.stdout, { cause: error })
  }
}

/** Runs `npm pack` on the named packages, which must be built, and gives the tarballs' paths. */
export async function pack(names, folder) {
  const workspaces = names.map((name) => `--workspace=@toolmount/${name}`)
  const json = await run(root, 'npm', 'pack', '--json', '--pack-destination', folder, ...workspaces)
  return JSON.parse(json).map(({ filename }) => join(folder, filename))
}

/** `from` lists folders to copy in, `packages` Toolmount's own, and `install` any others. */
export async function createProject({ from = [], packages = [], install = [] }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolmount-')))
  const remove = () => rmSync(folder, { recursive: true, force: true })
  try {
    await run(folder, 'npm', 'init', '--yes', '--init-type=module')
    for (const source of from) cpSync(join(root, source), folder, { recursive: true })
    const tarballs = packages.length ? await pack(packages, folder) : []
    const flags = ['--no-audit', '--no-fund', '--prefer-offline']
    await run(folder, 'npm', 'install', ...flags, ...tarballs, ...install)
  } catch (error) {
    remove()
    throw error
  }
  return { folder, remove }
}

/** An empty project that installs nothing. It finds packages in `tests/libraries`, then at the root. */
export function createLinkedProject() {
  const outer = realpathSync(mkdtempSync(join(tmpdir(), 'toolmount-')))
  const folder = join(outer, 'project')
  mkdirSync(folder)
  symlinkSync(join(root, 'tests/libraries/node_modules'), join(folder, 'node_modules'), 'junction')
  symlinkSync(join(root, 'node_modules'), join(outer, 'node_modules'), 'junction')
  return { folder, remove: () => rmSync(outer, { recursive: true }) }
}
