import { testAdapter } from '../libraries/assistants/adapter.suite.js'
import { serveShop, test } from '../libraries/assistants/chatTest.js'
import { here, importWithLibraries, librariesFromHere } from './thisFolder.js'

let server
test.beforeAll(async () => {
  server = await importWithLibraries(here('../libraries/assistants/aiSdkServer.ts'))
})

for (const [framework, page] of [
  ['React', '../libraries/assistants/pages/aiSdkReact.ts'],
  ['Vue', './pages/aiSdkVue.ts'],
]) {
  test.describe(`AI SDK 7 in ${framework}`, () => {
    const answerChat = (request, shop) => server.throughAiSdk(request, shop)
    testAdapter(serveShop(here(page), answerChat, [librariesFromHere]))
  })
}
