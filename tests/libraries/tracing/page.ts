// The recipe of docs/reference/registry.md, under the real OpenTelemetry SDK.
import { SpanStatusCode, trace } from '@opentelemetry/api'
import { registerInstrumentations } from '@opentelemetry/instrumentation'
import { FetchInstrumentation } from '@opentelemetry/instrumentation-fetch'
import {
  InMemorySpanExporter,
  SimpleSpanProcessor,
  WebTracerProvider,
} from '@opentelemetry/sdk-trace-web'
import { createRegistry, ToolError } from '@toolmount/core'

const exporter = new InMemorySpanExporter()
new WebTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register()
registerInstrumentations({ instrumentations: [new FetchInstrumentation()] })

const tracer = trace.getTracer('toolmount')

const registry = createRegistry({
  confirm: () => true,
  aroundExecute: ({ tool, callId }, execute) =>
    tracer.startActiveSpan(`execute_tool ${tool}`, async (span) => {
      span.setAttributes({ 'gen_ai.tool.name': tool, 'gen_ai.tool.call.id': callId })
      const outcome = await execute()
      if (!outcome.ok) span.setStatus({ code: SpanStatusCode.ERROR, message: outcome.code })
      span.end()
    }),
})

registry.register({
  name: 'refund',
  description: 'Refunds.',
  effect: 'commit',
  confirm: () => 'Refund?',
  async execute({ amount }) {
    await fetch('/refund', { method: 'POST' })
    if (amount > 100) throw new ToolError('over_refund', 'Too much.')
  },
})

window.spans = () =>
  exporter.getFinishedSpans().map((span) => ({
    ...span.spanContext(),
    name: span.name,
    parent: span.parentSpanContext?.spanId,
    error: span.status.message,
  }))
