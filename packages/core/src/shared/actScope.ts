/** Whether a test is inside React's `act`. The React binding fills it in, in development only. */
export const actScope = { isOpen: (): boolean => false }
