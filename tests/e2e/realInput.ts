/**
 * Sends real input; a number among the steps is a pause in milliseconds. Playwright's own input
 * waits for each event to be handled, which on a busy machine would stretch those pauses. With
 * `pausedClock`, they pass on `page.clock` alone, so that nothing can stretch them.
 */
export async function perform(page, steps, { pausedClock = false } = {}) {
  const session = await page.context().newCDPSession(page)
  const sent = []
  for (const step of steps.flat(Infinity)) {
    if (typeof step !== 'number') sent.push(session.send(step.method, step.params))
    else if (pausedClock) await Promise.all(sent).then(() => page.clock.runFor(step))
    else await new Promise((resolve) => setTimeout(resolve, step))
  }
  await Promise.all(sent)
}

const input = (kind, params) => ({ method: `Input.dispatch${kind}Event`, params })

export const tap = (point, ...whileHeld) => [
  input('Touch', { type: 'touchStart', touchPoints: [point] }),
  whileHeld,
  input('Touch', { type: 'touchEnd', touchPoints: [] }),
]

export const click = (point, ...whileHeld) => [
  input('Mouse', { type: 'mousePressed', button: 'left', clickCount: 1, ...point }),
  whileHeld,
  input('Mouse', { type: 'mouseReleased', button: 'left', clickCount: 1, ...point }),
]

export const wheel = (point) =>
  input('Mouse', { type: 'mouseWheel', deltaX: 0, deltaY: 200, ...point })

/** What an on-screen keyboard's suggestion or dictation sends: text, with no key. */
export const insert = (text) => ({ method: 'Input.insertText', params: { text } })

export const evaluate = (expression) => ({ method: 'Runtime.evaluate', params: { expression } })

const keys = {
  Enter: { key: 'Enter', text: '\r', windowsVirtualKeyCode: 13 },
  Space: { key: ' ', text: ' ', windowsVirtualKeyCode: 32 },
  a: { key: 'a', text: 'a', windowsVirtualKeyCode: 65 },
}
export const down = (key, autoRepeat = false) =>
  input('Key', { type: 'keyDown', autoRepeat, ...keys[key] })
export const up = (key) => input('Key', { type: 'keyUp', ...keys[key] })
export const press = (key) => [down(key), up(key)]
