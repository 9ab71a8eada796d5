/** 128 random bits. `crypto.randomUUID` would fail the person's own commit on a plain-HTTP page. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('')
