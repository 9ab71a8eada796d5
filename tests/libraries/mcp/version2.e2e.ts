import { testMcpTools } from '../../mcp/suite.js'

testMcpTools(new URL('page.ts', import.meta.url), 'React')
