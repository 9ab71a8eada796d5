import { cookies } from 'next/headers'
import { redirect } from 'next/navigation'

export default async function Page() {
  if (!(await cookies()).has('session')) redirect('/sign-in')
  return <h1>Administration</h1>
}
