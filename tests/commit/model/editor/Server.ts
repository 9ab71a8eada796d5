import { ToolError } from '@toolmount/core'
import { SECRET } from './forms.js'

const customer = (id) => ({
  name: `Customer ${id}`,
  colour: 'red',
  'owner.city': 'Oslo',
  pay: `${SECRET} ${id}`,
})

/** It acts on a request as that arrives, and answers a repeated key with the first result. */
export class Server {
  records = [customer(0), customer(1)]
  /** The same, without the colleague's changes that the page has yet to fetch. */
  known = [...this.records]
  /** Those that await their reply. */
  requests = []
  /** What becomes of the next request: `refused`, or `dropped` on its way. */
  nextFate
  #results = new Map()

  save(id, values, key) {
    const first = this.#results.get(key)
    const fate = this.nextFate ?? (first ? 'repeated' : 'stored')
    const request = { id, values, fate, first, before: this.records[id] }
    this.nextFate = undefined
    if (fate === 'stored') {
      this.records[id] = this.known[id] = values
      this.#results.set(key, request)
    }
    request.reply = new Promise((resolve, reject) => {
      request.end = (isLost) => {
        request.hasFailed = isLost || fate === 'dropped' || fate === 'refused'
        if (isLost || fate === 'dropped') reject(new Error('The network is down.'))
        else if (fate === 'refused') reject(new ToolError('rate_limited', 'Not now.'))
        else resolve((first ?? request).values)
      }
    })
    this.requests.push(request)
    return request
  }

  /** A read that `overtakes` gets there before the saves that are under way. */
  fetch(id, overtakes) {
    const slow = overtakes && this.requests.find((each) => each.id === id)
    return slow ? slow.before : this.records[id]
  }

  changeAsColleague(id, changes) {
    this.records[id] = { ...this.records[id], ...changes }
  }
}
