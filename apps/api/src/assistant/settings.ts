import * as z from 'zod'

/** The OpenAI-compatible server behind the desk's assistant. Only the time limit is sent to the page. */
export interface AssistantSettings {
  baseUrl: string
  model: string
  apiKey?: string
  /** How long one answer of the model may take. */
  timeoutMs: number
}

const Variables = z.object({
  ASSISTANT_BASE_URL: z.url({
    protocol: /^https?$/,
    error: 'ASSISTANT_BASE_URL must be an address such as http://localhost:11434/v1.',
  }),
  ASSISTANT_MODEL: z.string("ASSISTANT_MODEL must name one of that server's models."),
  ASSISTANT_API_KEY: z.string().optional(),
  ASSISTANT_TIMEOUT_MS: z.coerce
    .number('ASSISTANT_TIMEOUT_MS must be a whole number from 1 to 3600000.')
    .int()
    .min(1)
    .max(3_600_000)
    .default(60_000),
})

/** Gives nothing if the environment names no model, and throws if it names one by halves. */
export function readAssistantSettings(env: NodeJS.ProcessEnv): AssistantSettings | undefined {
  if (!env.ASSISTANT_BASE_URL && !env.ASSISTANT_MODEL) return
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value))
  const { data, error } = Variables.safeParse(given)
  if (error) throw new Error(error.issues.map(({ message }) => message).join(' '))
  return {
    baseUrl: data.ASSISTANT_BASE_URL,
    model: data.ASSISTANT_MODEL,
    apiKey: data.ASSISTANT_API_KEY,
    timeoutMs: data.ASSISTANT_TIMEOUT_MS,
  }
}
