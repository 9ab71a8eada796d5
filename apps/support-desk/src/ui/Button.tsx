import type { ComponentProps } from 'react'

/** A button that keeps the focus while it is `disabled`, which the browser's own would drop. */
export const Button = ({ disabled, onClick, ...props }: ComponentProps<'button'>) => (
  <button
    type="button"
    {...props}
    aria-disabled={disabled}
    onClick={disabled ? (event) => event.preventDefault() : onClick}
  />
)
