import { createOpenAICompatible } from '@ai-sdk/openai-compatible'
import { jsonSchema } from 'ai'
import { answerChat } from './recipes/aiSdkServer.js'

export const scriptedModel = (baseURL) =>
  createOpenAICompatible({ name: 'scripted', baseURL })('scripted')

export function throughAiSdk(request, { modelUrl, ownTools }) {
  const inputSchema = jsonSchema({ type: 'object', properties: {} })
  const tools = ownTools.map(({ name, ...tool }) => [name, { ...tool, inputSchema }])
  return answerChat(request, scriptedModel(modelUrl), Object.fromEntries(tools))
}
