import { today } from '@toolmount/api/bistro'
import { ToolError, useNavigationTool, useToolContext } from '@toolmount/vue'
import { useRouter } from 'vue-router'
import { longDate } from '../format.js'
import { place } from '../place.js'

const pages = [
  { path: '/', description: 'The takeaway menu, to search dishes.' },
  { path: '/basket', description: 'The takeaway basket, for the person to review.' },
  { path: '/book', description: 'Find and book a table.' },
  { path: '/visits', description: "The guest's orders and bookings, and to cancel a booking." },
]

/** Tells an agent where it is, and lets it reach the tools of the other pages. */
export function useNavigationTools() {
  const router = useRouter()

  useToolContext({
    name: 'page',
    description: "The page on screen, today's date at the bistro, and its address and hours.",
    value: () => ({
      page: router.currentRoute.value.name,
      today: today(),
      inWords: longDate(today()),
      place,
    }),
  })

  useNavigationTool({
    pages,
    // The router rejects when a page's code cannot be fetched, in words meant for a developer.
    navigate: (path) =>
      router.push(path).catch(() => {
        throw new ToolError('network', 'That page could not be loaded. Check the connection.')
      }),
  })
}
