import type { Registry } from '../definition/registry.js'

/** Every registry's contexts share this tool, so it belongs to all of them. */
export const PAGE_CONTEXT = 'get_page_context'

/** Whether a host that is limited to `registry`, if to any, sees `owner`'s tool of this name. */
export const covers = (registry: Registry | undefined, owner: Registry, name: string): boolean =>
  !registry || registry === owner || name === PAGE_CONTEXT
