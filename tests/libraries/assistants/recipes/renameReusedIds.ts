// renameReusedIds.ts
/** Returns a function for each chunk of one reply. It changes only an id that `history` has. */
export function renameReusedIds(history: unknown[]) {
  const used = JSON.stringify(history)
  const suffix = crypto.randomUUID().slice(0, 8)
  return <Chunk extends object>(chunk: Chunk): Chunk =>
    'toolCallId' in chunk && used.includes(JSON.stringify(chunk.toolCallId))
      ? { ...chunk, toolCallId: `${chunk.toolCallId}_${suffix}` }
      : chunk
}
