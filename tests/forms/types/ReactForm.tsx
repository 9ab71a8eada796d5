import { useToolForm } from '@toolmount/react'

const book = { name: 'book', description: 'Books.' }

export function ReactForm() {
  const form = useToolForm<{ guests: number }>({
    ...book,
    confirm: ({ guests }) => guests.toFixed(),
    onSubmit: ({ guests }, { agentInvoked }) => agentInvoked && guests + 1,
  })
  // @ts-expect-error The browser would skip it.
  useToolForm({ ...book, declarative: true, authorize: () => true })
  return (
    <>
      <form {...form.props} />
      <form toolname="a" tooldescription="b" toolautosubmit="">
        <fieldset toolparamdescription="c" />
        <input toolparamdescription="c" />
        <select toolparamdescription="c" />
        <textarea toolparamdescription="c" />
      </form>
      {/* @ts-expect-error React drops `true`. */}
      <form toolautosubmit />
    </>
  )
}
