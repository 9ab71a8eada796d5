// What the six editors have in common. Each takes `user`, which loads late, and `save`.
import * as z from 'zod'

export const ROLES = ['viewer', 'editor', 'owner']
export const CITIES = ['London', 'Oslo', 'Paris']
export const SKILLS = ['maths', 'music', 'poetry']

/** The managers that a select offers. The server knows many more people. */
export const MANAGERS = ['Marta Berg', 'Nils Holm'].map((name, at) => ({ id: `m${at}`, name }))
const PEOPLE = [
  ...Array.from({ length: 10_000 }, (_, at) => ({ id: `p${at}`, name: `Person ${at}` })),
  ...MANAGERS,
]
export const managerOf = (id) => MANAGERS.find((each) => each.id === id)

export const choices = {
  manager: async (words) =>
    PEOPLE.filter(({ id, name }) => id === words || name.includes(words))
      .slice(0, 20)
      .map((value) => ({ id: value.id, label: value.name, value })),
}

export const User = z.object({
  name: z.string().min(1),
  seats: z.number().int().min(1),
  approver: z.string().optional(),
  role: z.enum(ROLES),
  city: z.string(),
  manager: z.object({ id: z.string(), name: z.string() }),
  start: z.date().meta({ format: 'date' }),
  newsletter: z.boolean(),
  active: z.boolean().default(true),
  skills: z.array(z.enum(SKILLS)),
  phones: z.array(z.object({ number: z.string() })),
  address: z.object({ street: z.string(), zip: z.string().optional() }),
  email: z.string(),
  password: z.string(),
})

export const FIELDS = Object.keys(User.shape).filter((key) => !/email|password/.test(key))

export const blankUser = () => ({
  name: '',
  seats: 1,
  role: 'viewer',
  city: '',
  manager: null,
  start: null,
  newsletter: false,
  active: false,
  skills: [],
  phones: [],
  address: { street: '', zip: '' },
  email: '',
  password: '',
})

/** The message of the rule that only the form library knows: the name may not be "root". */
export const RESERVED = 'That name is reserved.'

/** The form derives `price` from the seats, and asks for an `approver` of a large order. */
export const priceOf = (seats) => seats * 20
export const needsApprover = (seats) => seats > 50
export const NEEDED = 'Name an approver.'

export const prepare = { name: 'edit_user', description: 'Read or change the open user.' }

export const commit = {
  name: 'save_user',
  description: 'Save the open user.',
  confirm: ({ name }) => ({ title: 'Save user', details: { Name: name }, confirmLabel: 'Approve' }),
}
