import { createEmitter } from './createEmitter.js'

/** The declarations, the URL or a registration changed. */
export const pageChanges = /* @__PURE__ */ createEmitter()

/** A call started, made progress or ended. */
export const callChanges = /* @__PURE__ */ createEmitter()
