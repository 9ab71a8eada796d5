// Reads and works an editor as a person would, whichever library drew it.
import { page, userEvent } from 'vitest/browser'
import { CITIES, MANAGERS, NEEDED, RESERVED, ROLES, SKILLS } from './user.js'

const row = (name) => document.querySelector(`[data-field="${name}"]`)

/** Widgets keep their value in hidden controls too, which show nothing. */
const isShown = (element) =>
  element.checkVisibility() &&
  !element.closest('select, [aria-hidden="true"]:not(:has([data-field])), [aria-pressed="false"]')

const inputs = (name) => [...row(name).querySelectorAll('input')].filter(isShown)
const values = (name) => inputs(name).map(({ value }) => value)

function text(name) {
  const nodes = [...row(name).querySelectorAll('*')].filter(isShown)
  const texts = nodes.flatMap(({ childNodes }) => [...childNodes].map(({ data }) => data ?? ''))
  return [...texts, ...values(name)].join('')
}

const chosen = (name, options) => options.filter((option) => text(name).includes(option))

function isChecked(name) {
  const widget = row(name).querySelector('button[aria-checked], input')
  return widget.checked ?? widget.ariaChecked === 'true'
}

/** What every widget shows, in the form in which an agent sends it. */
export function readScreen() {
  const [street, zip] = values('address')
  return {
    name: values('name')[0],
    seats: Number(values('seats')[0]),
    role: chosen('role', ROLES).join(),
    city: chosen('city', CITIES).join(),
    manager: MANAGERS.find(({ name }) => text('manager').includes(name))?.id,
    start: /\d{4}-\d\d-\d\d/.exec(text('start').replace(/[^\d-]/g, ''))?.[0],
    newsletter: isChecked('newsletter'),
    active: isChecked('active'),
    skills: chosen('skills', SKILLS),
    phones: values('phones').map((number) => ({ number })),
    address: { street, ...(zip && { zip }) },
    email: values('email')[0],
    password: values('password')[0],
  }
}

/** What the form library makes of the values. */
export const readState = () => ({
  price: row('price').textContent,
  approver: row('approver') && values('approver')[0],
  errors: [RESERVED, NEEDED].filter((message) => document.body.innerText.includes(message)),
  isValid: row('valid').textContent === 'true',
})

/** The rows of the built-in dialog's changes. */
export const readChanges = () =>
  [...document.querySelector('toolmount-confirm').shadowRoot.querySelectorAll('[part=change]')].map(
    (change) => [...change.querySelectorAll('dt, [dir=auto]')].map((each) => each.textContent),
  )

/** The fields that have an Undo button. */
export const readMarked = () =>
  [...row('undo').querySelectorAll('button')].map(({ name }) => name).sort()

export const undo = (field) => userEvent.click(row('undo').querySelector(`[name="${field}"]`))

export function leaveField() {
  // Otherwise the row is found by its text, which a late validation changes.
  row('valid').dataset.testid = 'valid'
  return page.getByTestId('valid').click()
}

export const isDrawn = () => !!row('password')

export async function type(name, keys) {
  await userEvent.click(inputs(name).at(-1))
  await userEvent.keyboard(`{Control>}a{/Control}${keys}`)
}

export async function choose(name, option) {
  await userEvent.click(row(name))
  await page.getByText(option, { exact: true }).last().click()
}

export const button = (name) => page.getByRole('button', { name, exact: true })
