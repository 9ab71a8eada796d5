import type { ReactNode } from 'react'
import { Navigation } from './Navigation'
import { Providers } from './Providers'

export const metadata = { title: 'Tickets', icons: 'data:,' }

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <Providers>
          <Navigation />
          <main>{children}</main>
        </Providers>
      </body>
    </html>
  )
}
