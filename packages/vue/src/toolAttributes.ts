/* eslint-disable @typescript-eslint/no-empty-object-type -- only interfaces merge */
import type { ToolFormAttributes, ToolParamAttributes } from '@toolmount/core/internal'

declare module 'vue' {
  interface FormHTMLAttributes extends ToolFormAttributes {}
  interface FieldsetHTMLAttributes extends ToolParamAttributes {}
  interface InputHTMLAttributes extends ToolParamAttributes {}
  interface SelectHTMLAttributes extends ToolParamAttributes {}
  interface TextareaHTMLAttributes extends ToolParamAttributes {}
}
