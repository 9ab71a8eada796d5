// Imports go one way. Type-only and dynamic imports count too.

/** The core's folders, lowest first. Each may import only from the rows above its own. */
const layers = [
  ['shared'],
  ['schema'],
  ['journal'],
  ['definition'],
  ['runtime', 'dialog', 'lint'],
  ['declare'],
  ['page'],
  ['call'],
  ['retry', 'ledger'],
  ['confirm'],
  ['flow'],
  ['host'],
  ['tool', 'rollout', 'limit'],
  ['draft', 'form', 'list', 'context', 'navigation', 'status', 'agent'],
  ['inspect'],
]

const core = '^packages/core/src/'
const inside = (folders) => `${core}(${folders.join('|')})/`

export default {
  forbidden: [
    { name: 'no-circle', severity: 'error', from: {}, to: { circular: true } },
    ...layers.flatMap((folders, row) =>
      folders.map((folder) => ({
        name: `layer-${folder}`,
        severity: 'error',
        from: { path: inside([folder]) },
        to: { path: core, pathNot: inside([folder, ...layers.slice(0, row).flat()]) },
      })),
    ),
    {
      name: 'folder-without-layer',
      severity: 'error',
      from: {},
      to: { path: `${core}[^/]+/`, pathNot: inside(layers.flat()) },
    },
    {
      name: 'agent-half-stays-lazy',
      severity: 'error',
      from: {
        path: inside(['draft', 'form', 'list']),
        pathNot: `${core}(\\w+/agent/|form/warnInDevelopment)`,
      },
      to: { path: `${core}\\w+/agent/`, dependencyTypesNot: ['type-only', 'dynamic-import'] },
    },
    {
      name: 'bindings-use-public-api',
      severity: 'error',
      from: { path: '^packages/(react|vue)/src/' },
      to: { path: core, pathNot: `${core}(index|binding)\\.ts$` },
    },
    // An import that is not followed would escape every rule above.
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@toolmount/source', 'import', 'types', 'default'],
    },
  },
}
