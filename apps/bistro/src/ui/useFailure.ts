import { ref } from 'vue'

/** The reason that the latest attempt failed, for the person. A tool's caller gets the throw. */
export function useFailure() {
  const message = ref<string>()

  async function track<Result>(attempt: () => Promise<Result>) {
    message.value = undefined
    try {
      return await attempt()
    } catch (error) {
      message.value = (error as Error).message
      throw error
    }
  }
  return { message, track }
}

/** For an attempt that the person started: its failure is already on screen. */
export const shownOnScreen = () => {}
