import { useId, type ReactNode } from 'react'

interface Props {
  label: string
  error?: string
  /** Renders the control, with the props that tie it to its label and its error. */
  children(props: { id: string; 'aria-invalid': boolean; 'aria-describedby'?: string }): ReactNode
}

export function Field({ label, error, children }: Props) {
  const id = useId()
  const errorId = `${id}-error`
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-invalid': Boolean(error), 'aria-describedby': error && errorId })}
      {error && (
        <p id={errorId} className="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  )
}
