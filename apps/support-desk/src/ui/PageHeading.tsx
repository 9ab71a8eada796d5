import type { ReactNode } from 'react'

export const PageHeading = ({ title, children }: { title: string; children?: ReactNode }) => (
  <div className="page-heading">
    <title>{`${title} · Harbour Desk`}</title>
    <h1>{title}</h1>
    <p className="muted">{children}</p>
  </div>
)
