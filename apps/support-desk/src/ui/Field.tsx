import { useId, type ReactNode } from 'react'

export interface FieldState {
  error?: string
  /** Given while the field holds a change of the agent's. */
  undo?(): void
}

interface Props extends FieldState {
  label: string
  /** Renders the control, with the props that tie it to its label and its error. */
  children(props: { id: string; 'aria-invalid': boolean; 'aria-describedby'?: string }): ReactNode
}

export function Field({ label, error, undo, children }: Props) {
  const id = useId()
  const errorId = `${id}-error`
  return (
    <div className="field" data-by-agent={Boolean(undo)}>
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-invalid': Boolean(error), 'aria-describedby': error && errorId })}
      {undo && (
        <button type="button" className="undo" onClick={undo}>
          Undo<span className="visually-hidden"> the agent’s change to {label}</span>
        </button>
      )}
      {error && (
        <p id={errorId} className="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  )
}
