import type { ReactNode, Ref } from 'react'

export type Tone = 'info' | 'success' | 'error'

interface Props {
  tone: Tone
  children: ReactNode
  ref?: Ref<HTMLDivElement>
}

export const Notice = ({ tone, children, ref }: Props) => (
  <div ref={ref} className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
    {children}
  </div>
)
