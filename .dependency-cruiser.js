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
  ['draft', 'form', 'list', 'mcp', 'context', 'navigation', 'status', 'agent'],
  ['inspect'],
]

const core = '^packages/core/src/'
const chatAdapters = '^packages/chat/src/(ai-sdk|ag-ui|tanstack-ai)\\.ts$'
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
        path: inside(['draft', 'form', 'list', 'mcp']),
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
    {
      name: 'chat-takes-only-types-from-the-core',
      severity: 'error',
      from: { path: '^packages/chat/src/' },
      to: { path: '^packages/(?!chat/)', dependencyTypesNot: ['type-only'] },
    },
    {
      // Each library is an optional peer, so an adapter must not bring in another's.
      name: 'chat-libraries-stay-in-their-adapters',
      severity: 'error',
      from: { path: '^packages/chat/src/', pathNot: chatAdapters },
      to: { path: 'node_modules' },
    },
    { name: 'chat-adapters-are-entries', severity: 'error', from: {}, to: { path: chatAdapters } },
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
