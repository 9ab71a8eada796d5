import { expect, test } from '@playwright/test'
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createProject, root, run } from '../../scripts/createProject.js'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'
import { brokenSkillLinks, checkTypes, locked } from './project.js'
import { serveBuild } from './serveProject.js'

/** A repository of the work tree as it stands, so that changes not yet committed are tested too. */
async function commitWorkTree(folder) {
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
  const git = (...args) =>
    run(root, 'git', ...author, `--git-dir=${folder}/.git`, '--work-tree=.', ...args)
  await run(folder, 'git', 'init')
  await git('add', '--all')
  await git('commit', '--no-gpg-sign', '--no-verify', '--quiet', '--message=Work tree')
}

test('an install from git gives every subpath, with types and one core @full', async ({ page }) => {
  // npm installs the repository's own dependencies and builds it.
  test.setTimeout(600_000)
  const clone = mkdtempSync(join(tmpdir(), 'toolmount-clone-'))
  let project, server
  try {
    await commitWorkTree(clone)
    project = await createProject({
      from: ['tests/ship/apps/everything'],
      install: [`git+${pathToFileURL(clone)}`],
    })
    const { folder } = project
    const peers = ['react', 'vue', 'zod', '@playwright', 'ai', '@ag-ui', '@tanstack', 'rxjs']
    expect(
      readdirSync(join(folder, 'node_modules')).filter((name) => peers.includes(name)),
    ).toEqual([])
    for (const name of ['react', 'vue']) {
      const binding = join(folder, 'node_modules/toolmount/dist', name)
      expect(readFileSync(join(binding, 'SKILL.md'), 'utf8')).toContain(`from 'toolmount/${name}'`)
      expect(brokenSkillLinks(binding)).toEqual([])
    }

    const others =
      'react react-dom @types/react @types/react-dom vue zod @playwright/test ai @ag-ui/client @tanstack/ai @tanstack/ai-client'
    await run(
      folder,
      'npm',
      'install',
      '--no-audit',
      '--prefer-offline',
      ...others.split(' ').map(locked),
    )
    await checkTypes(folder)
    const script =
      "import { connectAgent } from 'toolmount/testing/playwright'; console.log(typeof connectAgent)"
    expect(await run(folder, process.execPath, '--input-type=module', '--eval', script)).toContain(
      'function',
    )

    server = await serveBuild(folder)
    const agent = await connectCdpAgent(page)
    await page.goto(server.url)
    const tools = ['from_core', 'from_react', 'from_vue']
    await expect.poll(agent.names).toEqual(tools)
    expect(await agent.call('from_core')).toMatchObject({ code: 'same_class' })
    expect(await agent.call('from_react', { word: 'one' })).toEqual(['one'])
    expect(await agent.call('from_vue', { word: 'two' })).toEqual(['two'])

    // The test agent and the inspector see only the tools of their own copy of the core.
    expect(await page.evaluate(() => window.testAgent.list())).toMatchObject(
      tools.map((name) => ({ name })),
    )
    await page.getByRole('button', { name: 'Toolmount' }).click()
    for (const name of tools) await expect(page.getByText(name).first()).toBeVisible()
  } finally {
    await server?.close()
    project?.remove()
    rmSync(clone, { recursive: true })
  }
})
