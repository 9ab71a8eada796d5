export default function Loading() {
  return <p>Loading the ticket…</p>
}
