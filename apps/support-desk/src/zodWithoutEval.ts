import * as z from 'zod'

// zod tries `eval` when the first schema is built, which the page's CSP reports. Import this first.
z.config({ jitless: true })
