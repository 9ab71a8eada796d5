import type { AnyTool } from '../types.js'
import type { Declaration, Mountable } from './Declaration.js'

/** A list of tools. Each is followed by its name, so reordering ends no call. */
export class DeclarationList implements Mountable<readonly AnyTool[]> {
  private members = new Map<string, Declaration>()
  private mounted = false
  private readonly create: () => Declaration

  constructor(create: () => Declaration) {
    this.create = create
  }

  update(tools: readonly AnyTool[]): void {
    const previous = this.members
    const repeats = new Map<string, number>()
    this.members = new Map()
    for (const tool of tools) {
      const repeat = repeats.get(tool.name) ?? 0
      repeats.set(tool.name, repeat + 1)
      const key = `${repeat} ${tool.name}`
      const member = previous.get(key) ?? this.create()
      previous.delete(key)
      this.members.set(key, member)
      member.update(tool)
      if (this.mounted) member.mount()
    }
    previous.forEach((member) => member.unmount())
  }

  mount(): void {
    this.mounted = true
    this.members.forEach((member) => member.mount())
  }

  unmount(): void {
    this.mounted = false
    this.members.forEach((member) => member.unmount())
  }
}
