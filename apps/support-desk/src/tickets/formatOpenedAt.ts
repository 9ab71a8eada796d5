const format = new Intl.DateTimeFormat('en-IE', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
})

export const formatOpenedAt = (openedAt: string) => format.format(new Date(openedAt))
