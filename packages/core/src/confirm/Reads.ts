/**
 * How a binding tells that the state behind an async `confirm` changed while it was pending. React
 * needs none, as its `execute` closes over the same render as `confirm`. Vue's reads live state.
 */
export interface Reads {
  /** Runs `read`, and follows the state that it looked at until `stop`. */
  track<T>(read: () => T): T
  changed: boolean
  stop(): void
}
