export { mountDevtools, type DevtoolsOptions } from './mountDevtools.js'
