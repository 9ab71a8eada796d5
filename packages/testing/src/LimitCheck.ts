import type { ToolListLimits } from '@toolmount/core'
import { withDefaults, type ListSize } from '@toolmount/core/internal'

export interface LimitOptions {
  /**
   * Makes the agent's steps reject once the tool list has passed a host's limits. `true` stands for
   * the defaults of `limitToolList`.
   */
  hostLimits?: boolean | ToolListLimits
}

/** Remembers the first limit that the list passed, as a host that switches WebMCP off does. */
export class LimitCheck {
  private readonly limits: ListSize
  private passed?: string

  constructor(limits: true | ToolListLimits) {
    this.limits = withDefaults(limits === true ? {} : limits)
  }

  readonly note = (size: ListSize): void => {
    for (const name of ['changes', 'tools', 'bytes'] as const) {
      if (size[name] <= this.limits[name]) continue
      this.passed ??= `${size[name]} ${name}, where the limit is ${this.limits[name]}`
    }
  }

  assert(): void {
    if (!this.passed) return
    throw new Error(
      `The tool list reached ${this.passed}. A host with that limit would switch WebMCP off. Call limitToolList() as the app starts, with limits no higher than the host's.`,
    )
  }
}
