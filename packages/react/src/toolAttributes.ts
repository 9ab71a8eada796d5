/* eslint-disable @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars -- merging needs interfaces with React's own type parameter */
import type { ToolFormAttributes, ToolParamAttributes } from '@toolmount/core/binding'

declare module 'react' {
  interface FormHTMLAttributes<T> extends ToolFormAttributes {}
  interface FieldsetHTMLAttributes<T> extends ToolParamAttributes {}
  interface InputHTMLAttributes<T> extends ToolParamAttributes {}
  interface SelectHTMLAttributes<T> extends ToolParamAttributes {}
  interface TextareaHTMLAttributes<T> extends ToolParamAttributes {}
}
