/** Tells the agent that its call was the retry of one that had gone through. */
export const replayNote =
  'An earlier call had already done this, so nothing new was sent. For a second one, prepare it again.'
