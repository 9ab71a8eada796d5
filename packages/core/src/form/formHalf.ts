import { AgentHalf } from '../host/AgentHalf.js'

export const formHalf = /* @__PURE__ */ new AgentHalf(() => import('./agent/FormForAgents.js'))
