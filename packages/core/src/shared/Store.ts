/** All that a binding needs to show a changing value. The snapshot is stable until it changes. */
export interface Store<State> {
  subscribe: (listener: () => void) => () => void
  getSnapshot: () => State
  /** What server rendering and hydration see. */
  initial: State
}
