import { PageHeading } from '../ui/PageHeading.js'
import { DiagnosticsCard } from './DiagnosticsCard.js'
import { SentRequests } from './SentRequests.js'
import { SupportRequestForm } from './SupportRequestForm.js'

export const HelpPage = () => (
  <>
    <PageHeading title="Help">
      Trouble with the desk itself? Test your connection, then write to us.
    </PageHeading>
    <div className="split">
      <SupportRequestForm />
      <div className="stack">
        <DiagnosticsCard />
        <SentRequests />
      </div>
    </div>
  </>
)
