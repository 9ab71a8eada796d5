export const RETRY_NOTICE = 'An earlier attempt may have taken effect.'
