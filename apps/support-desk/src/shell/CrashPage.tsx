import { PageHeading } from '../ui/PageHeading.js'

export const CrashPage = () => (
  <main className="crash">
    <PageHeading title="Something went wrong">Reload the page. What you typed is kept.</PageHeading>
    <button onClick={() => location.reload()}>Reload</button>
  </main>
)
