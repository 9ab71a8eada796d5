const format = new Intl.DateTimeFormat('en-IE', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
})

export const Time = ({ at }: { at: string }) => (
  <time dateTime={at}>{format.format(new Date(at))}</time>
)
