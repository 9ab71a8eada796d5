export const ROLES = ['viewer', 'editor', 'admin']
export const OWNERS = ['Alice', 'Bob']
export const TAGS = ['red', 'green', 'blue']

/** What each form starts with. */
export const RECORD = {
  name: 'Ada',
  age: 65,
  role: 'viewer',
  owner: 'Alice',
  due: '2030-01-15',
  terms: false,
  active: false,
  tags: ['red'],
}

export const LABELS = {
  name: 'Name',
  age: 'Age',
  role: 'Role',
  owner: 'Owner',
  due: 'Due',
  terms: 'Terms',
  active: 'Active',
  tags: 'Tags',
}
