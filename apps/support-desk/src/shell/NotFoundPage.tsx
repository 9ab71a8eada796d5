import { Link } from 'react-router'
import { PageHeading } from '../ui/PageHeading.js'

export const NotFoundPage = () => (
  <PageHeading title="Page not found">
    Nothing lives at this address. <Link to="/">Go to the tickets</Link>.
  </PageHeading>
)
