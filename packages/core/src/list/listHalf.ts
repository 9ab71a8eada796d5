import { AgentHalf } from '../host/AgentHalf.js'

export const listHalf = /* @__PURE__ */ new AgentHalf(() => import('./agent/ListForAgents.js'))
