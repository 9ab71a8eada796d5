import { today } from '@toolmount/api/bistro'
import { ToolError, useTool, useToolContext } from '@toolmount/vue'
import { useRouter } from 'vue-router'
import * as z from 'zod'
import { longDate } from '../format.js'

/** Tells an agent where it is, and lets it reach the tools of the other pages. */
export function useNavigationTools() {
  const router = useRouter()
  const currentPage = () => router.currentRoute.value.name

  useToolContext({
    name: 'page',
    description: "The page on screen, and today's date at the bistro.",
    value: () => ({ page: currentPage(), today: today(), inWords: longDate(today()) }),
  })

  useTool({
    name: 'open_page',
    description:
      'Go to a page, which brings its own tools: "menu" to search dishes, "booking" to find and book a table, "visits" for earlier orders and bookings. The basket is kept.',
    effect: 'draft',
    inputSchema: z.object({ page: z.enum(['menu', 'booking', 'visits']).describe('Where to go') }),
    async execute({ page }) {
      await router.push({ name: page })
      if (currentPage() !== page) throw new ToolError('cancelled', 'The person went elsewhere.')
      return { page }
    },
  })
}
