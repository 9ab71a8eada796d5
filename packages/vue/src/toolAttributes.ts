/* eslint-disable @typescript-eslint/no-empty-object-type -- only interfaces merge */
import type { ToolFormAttributes, ToolParamAttributes } from '@toolmount/core/binding'

declare module 'vue' {
  interface FormHTMLAttributes extends Omit<ToolFormAttributes, 'toolautosubmit'> {
    /** Never `false`: Vue renders it as text, which turns it on. */
    toolautosubmit?: '' | true
  }
  interface FieldsetHTMLAttributes extends ToolParamAttributes {}
  interface InputHTMLAttributes extends ToolParamAttributes {}
  interface SelectHTMLAttributes extends ToolParamAttributes {}
  interface TextareaHTMLAttributes extends ToolParamAttributes {}
}
