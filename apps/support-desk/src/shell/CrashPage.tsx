import { PageHeading } from '../ui/PageHeading.js'

/** Most often seen when a page's code could not be fetched. */
export const CrashPage = () => (
  <main className="crash">
    <PageHeading title="This page could not be loaded">
      Check the connection, then reload.
    </PageHeading>
    <button onClick={() => location.reload()}>Reload</button>
  </main>
)
