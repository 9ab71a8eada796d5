import { fromHookForm, useDraft } from '@toolmount/react'
import { Command } from 'cmdk'
import dayjs from 'dayjs'
import { Checkbox, Dialog, Popover, Select, Switch, ToggleGroup } from 'radix-ui'
import { useEffect } from 'react'
import { DayPicker } from 'react-day-picker'
import { Controller, useFieldArray, useForm } from 'react-hook-form'
import { Undo } from './Undo.js'
import {
  blankUser,
  choices,
  CITIES,
  commit,
  FIELDS,
  managerOf,
  MANAGERS,
  NEEDED,
  needsApprover,
  prepare,
  priceOf,
  RESERVED,
  ROLES,
  SKILLS,
  User,
} from './user.js'

const panel = { background: 'white', border: '1px solid', padding: 8 }

const Dropdown = ({ label, children }) => (
  <Popover.Root>
    <Popover.Trigger>{label}</Popover.Trigger>
    <Popover.Portal>
      <Popover.Content style={panel}>{children}</Popover.Content>
    </Popover.Portal>
  </Popover.Root>
)

export function RadixEditor({ user, save }) {
  const form = useForm({
    defaultValues: blankUser(),
    values: user,
    mode: 'onTouched',
    resetOptions: { keepDirtyValues: true },
  })
  const { register, control, formState } = form
  const phones = useFieldArray({ control, name: 'phones' })
  const load = (values) => form.reset(values, { keepDirtyValues: false })
  useEffect(() => load(user), [user?.id])
  const execute = async (values, context) => load(await save(values, context))

  // The tool begins.
  const draft = useDraft({
    schema: User,
    model: fromHookForm(form),
    fields: FIELDS,
    choices,
    enabled: !!user,
    resetKey: user?.id,
    prepare,
    commit: { ...commit, execute },
  })
  // The tool ends.

  const derivePrice = ({ target }) => form.setValue('price', priceOf(target.value))
  const controlled = (name, render) => (
    <div data-field={name}>
      <Controller name={name} control={control} render={({ field }) => render(field)} />
    </div>
  )

  return (
    <Dialog.Root open>
      <Dialog.Portal>
        <Dialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0004' }} />
        <Dialog.Content style={{ ...panel, position: 'fixed', inset: 40 }}>
          <Dialog.Title>Edit user</Dialog.Title>
          <Dialog.Description>Changes apply when you save.</Dialog.Description>
          <form onSubmit={form.handleSubmit(draft.commit)}>
            <div data-field="name">
              <input {...register('name', { validate: (name) => name !== 'root' || RESERVED })} />
            </div>
            <p>{formState.errors.name?.message}</p>
            <div data-field="seats">
              <input
                type="number"
                {...register('seats', { valueAsNumber: true, onChange: derivePrice })}
              />
            </div>
            {needsApprover(form.watch('seats')) && (
              <div data-field="approver">
                <input {...register('approver', { required: NEEDED })} />
                <p>{formState.errors.approver?.message}</p>
              </div>
            )}
            <div data-field="price">{form.watch('price')}</div>
            <div data-field="valid">{`${formState.isValid}`}</div>
            {controlled('role', ({ value, onChange }) => (
              // In a form, Radix reports '' when the value arrives before its options.
              <Select.Root value={value} onValueChange={(role) => role && onChange(role)}>
                <Select.Trigger style={{ width: '100%' }}>
                  <Select.Value />
                </Select.Trigger>
                <Select.Portal>
                  <Select.Content position="popper" style={panel}>
                    <Select.Viewport>
                      {ROLES.map((role) => (
                        <Select.Item key={role} value={role}>
                          <Select.ItemText>{role}</Select.ItemText>
                        </Select.Item>
                      ))}
                    </Select.Viewport>
                  </Select.Content>
                </Select.Portal>
              </Select.Root>
            ))}
            {controlled('city', ({ value, onChange }) => (
              <Dropdown label={value}>
                <Command>
                  <Command.Input />
                  <Command.List>
                    {CITIES.map((city) => (
                      <Command.Item key={city} onSelect={onChange}>
                        {city}
                      </Command.Item>
                    ))}
                  </Command.List>
                </Command>
              </Dropdown>
            ))}
            {controlled('manager', ({ value, onChange }) => (
              <Select.Root
                value={value?.id ?? ''}
                onValueChange={(id) => id && onChange(managerOf(id))}
              >
                <Select.Trigger>
                  <Select.Value />
                </Select.Trigger>
                <Select.Content>
                  {MANAGERS.map(({ id, name }) => (
                    <Select.Item key={id} value={id}>
                      <Select.ItemText>{name}</Select.ItemText>
                    </Select.Item>
                  ))}
                </Select.Content>
              </Select.Root>
            ))}
            {controlled('start', ({ value, onChange }) => (
              <Dropdown label={value && dayjs(value).format('YYYY-MM-DD')}>
                <DayPicker mode="single" selected={value} onSelect={onChange} />
              </Dropdown>
            ))}
            {controlled('newsletter', ({ value, onChange }) => (
              <Checkbox.Root checked={value} onCheckedChange={onChange}>
                <Checkbox.Indicator>✓</Checkbox.Indicator>
              </Checkbox.Root>
            ))}
            {controlled('active', ({ value, onChange }) => (
              <Switch.Root checked={value} onCheckedChange={onChange}>
                <Switch.Thumb />
              </Switch.Root>
            ))}
            {controlled('skills', ({ value, onChange }) => (
              <ToggleGroup.Root type="multiple" value={value} onValueChange={onChange}>
                {SKILLS.map((skill) => (
                  <ToggleGroup.Item key={skill} value={skill}>
                    {skill}
                  </ToggleGroup.Item>
                ))}
              </ToggleGroup.Root>
            ))}
            <div data-field="phones">
              {phones.fields.map(({ id }, at) => (
                <input key={id} {...register(`phones.${at}.number`)} />
              ))}
            </div>
            <button type="button" onClick={() => phones.append({ number: '' })}>
              Add phone
            </button>
            <div data-field="address">
              <input {...register('address.street')} />
              <input {...register('address.zip')} />
            </div>
            <div data-field="email">
              <input disabled {...register('email')} />
            </div>
            <div data-field="password">
              <input type="password" {...register('password')} />
            </div>
            <button type="button" onClick={() => load(user)}>
              Reset
            </button>
            <Undo draft={draft} />
            <button>Save</button>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
