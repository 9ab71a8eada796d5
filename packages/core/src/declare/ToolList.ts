import type { Mountable } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'

/** A list of tools. Each is followed by its name, so reordering ends no call. */
export class ToolList implements Mountable<readonly AnyTool[]> {
  #members = new Map<string, Mountable<AnyTool>>()
  #mounted = false
  readonly #create: () => Mountable<AnyTool>

  constructor(create: () => Mountable<AnyTool>) {
    this.#create = create
  }

  update(tools: readonly AnyTool[]): void {
    const previous = this.#members
    const repeats = new Map<string, number>()
    this.#members = new Map()
    for (const tool of tools) {
      const name = String(tool?.name)
      const repeat = repeats.get(name) ?? 0
      repeats.set(name, repeat + 1)
      const key = `${repeat} ${name}`
      const member = previous.get(key) ?? this.#create()
      previous.delete(key)
      this.#members.set(key, member)
      member.update(tool)
      if (this.#mounted) member.mount()
    }
    previous.forEach((member) => member.unmount())
  }

  mount(): void {
    this.#mounted = true
    this.#members.forEach((member) => member.mount())
  }

  unmount(): void {
    this.#mounted = false
    this.#members.forEach((member) => member.unmount())
  }
}
