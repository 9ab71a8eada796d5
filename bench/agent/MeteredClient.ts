import type { Client } from '@modelcontextprotocol/sdk/client/index.js'
import assert from 'node:assert/strict'

/** Where chrome-devtools-mcp starts to list the page's tools, at the end of an answer. */
const LISTING = '## WebMCP tools'

const lengthOf = (texts: string[]): number => texts.join('').length

/** An MCP client that counts the characters which a model would write and read. */
export class MeteredClient {
  readonly calls: { name: string; sent: string; received: string }[] = []
  readonly #client: Client

  constructor(client: Client) {
    this.#client = client
  }

  /** Gives the text of the answer. */
  async call(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const request = { name, arguments: args }
    const { content, isError } = await this.#client.callTool(request)
    const received = (content as { text: string }[]).map(({ text }) => text).join('\n')
    assert(!isError, received)
    this.calls.push({ name, sent: JSON.stringify(request), received })
    return received
  }

  async cost() {
    const { tools } = await this.#client.listTools()
    const used = tools.filter((tool) => this.calls.some(({ name }) => name === tool.name))
    const answers = this.calls.map(({ received }) => received)
    const listings = answers
      .filter((text) => text.includes(LISTING))
      .map((text) => text.slice(text.indexOf(LISTING)))
    const characters = {
      Sent: lengthOf(this.calls.map(({ sent }) => sent)),
      Answers: lengthOf(answers) - lengthOf(listings),
      "Page's tools": lengthOf(listings),
      "Server's tools": lengthOf(used.map((tool) => JSON.stringify(tool))),
    }
    const total = Object.values(characters).reduce((sum, each) => sum + each)
    return { Calls: this.calls.length, ...characters, Total: total }
  }
}
