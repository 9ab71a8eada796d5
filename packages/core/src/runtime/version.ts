/** Copies share their state only if this is equal. `npm run release:version` writes it. */
export const VERSION = '0.1.0'
