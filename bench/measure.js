// One sample of each measure. Every sample has a page of its own, with an empty cache.
import { median } from './report.js'

async function onPage(browser, url, work) {
  const page = await browser.newPage()
  try {
    await page.goto(url)
    const cdp = await page.context().newCDPSession(page)
    const step = (name, ...args) =>
      page.evaluate(([name, args]) => window.steps[name](...args), [name, args])
    return await work(step, cdp)
  } finally {
    await page.close()
  }
}

async function repeat(times, work) {
  const results = []
  while (results.length < times) results.push(await work())
  return results
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length

/** Resolves with a reader of the main thread's CPU time, which other work on the machine leaves alone. */
async function watchMainThread(cdp) {
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' })
  return async () => {
    const { metrics } = await cdp.send('Performance.getMetrics')
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000
  }
}

export const measureSubject = (browser, url) =>
  onPage(browser, url, async (step, cdp) => {
    const cold = await step('mount')
    const mounts = await repeat(3, async () => {
      await step('unmount')
      return step('mount')
    })

    const busyMs = await watchMainThread(cdp)
    const renders = await repeat(5, async () => {
      const before = await busyMs()
      return { ...(await step('rerender')), busy: (await busyMs()) - before }
    })

    return {
      cold,
      mount: median(mounts),
      rerender: median(renders.map(({ elapsed }) => elapsed)),
      rerenderInAll: median(renders.map(({ busy }) => busy)),
      hostCalls: Math.max(...renders.map(({ hostCalls }) => hostCalls)),
      notices: await step('noticesChange'),
    }
  })

/** A round trip drifts by 2x within seconds, so the pages stay open and take short turns. */
export async function measureCalls(browser, [url, ...urls], steps = []) {
  if (url) return onPage(browser, url, (step) => measureCalls(browser, urls, [...steps, step]))
  const times = steps.map(() => [])
  for (const step of steps) {
    await step('mountOne')
    await step('call', 300)
  }
  await repeat(25, async () => {
    for (const [index, step] of steps.entries()) times[index].push(...(await step('call', 20)))
  })
  return times.map(median)
}

export const measureScaling = (browser, url) =>
  onPage(browser, url, async (step) => {
    await step('mountAndUnmount', 10_000)
    // Ten small runs make as much garbage as one large one, so both pay for its collection.
    // A run takes much longer when a collection falls in it, which makes a median jump.
    const pairs = await repeat(30, async () => ({
      small: mean(await repeat(10, () => step('mountAndUnmount', 1000))),
      large: await step('mountAndUnmount', 10_000),
    }))
    return {
      small: pairs.map(({ small }) => small),
      large: pairs.map(({ large }) => large),
    }
  })

export const measureHeap = (browser, url) =>
  onPage(browser, url, async (step, cdp) => {
    async function heapBytes() {
      // Chromium's weak table of abort signals keeps its peak size, up to 2.5 MB, until the first
      // signal that is made after a collection.
      await cdp.send('HeapProfiler.collectGarbage')
      await step('churn', 1, 1)
      await cdp.send('HeapProfiler.collectGarbage')
      const { usedSize, embedderHeapUsedSize } = await cdp.send('Runtime.getHeapUsage')
      return usedSize + embedderHeapUsedSize
    }
    await step('churn', 500, 10)
    const before = await heapBytes()
    await step('churn', 10_000, 10)
    return (await heapBytes()) - before
  })

export const measureForm = (browser, url, fields) =>
  onPage(browser, `${url}?${fields}`, async (step, cdp) => {
    const busyMs = await watchMainThread(cdp)
    async function fill(count) {
      const before = await busyMs()
      await step('fill', count)
      return (await busyMs()) - before
    }
    return {
      one: await repeat(9, () => fill(1)),
      all: await repeat(4, () => fill(fields)),
    }
  })
