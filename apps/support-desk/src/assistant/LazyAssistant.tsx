import { lazy, Suspense } from 'react'
import { Notice } from '../ui/Notice.js'

const Missing = () => (
  <div className="assistant">
    <Notice tone="error">The assistant could not be loaded. Reload the page to try again.</Notice>
  </div>
)

const Assistant = lazy(() =>
  import('./Assistant.js').then(
    (module) => ({ default: module.Assistant }),
    () => ({ default: Missing }),
  ),
)

/** A desk with no assistant downloads none of it, and one that fails to still works. */
export const LazyAssistant = ({ userId }: { userId: string }) => (
  <Suspense>
    <Assistant userId={userId} />
  </Suspense>
)
