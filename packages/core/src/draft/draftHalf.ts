import { AgentHalf } from '../host/AgentHalf.js'

export const draftHalf = /* @__PURE__ */ new AgentHalf(() => import('./agent/draftForAgents.js'))
