import { useToolForm } from '@toolmount/react'
import { Command } from 'cmdk'
import dayjs from 'dayjs'
import { Checkbox, Label, Popover, Select, Switch, ToggleGroup } from 'radix-ui'
import { useState } from 'react'
import { DayPicker } from 'react-day-picker'
import { OWNERS, RECORD, ROLES, TAGS } from './record.js'

export function RadixForm({ tool, save }) {
  const [record, setRecord] = useState(RECORD)
  const set = (name) => (value) => setRecord((old) => ({ ...old, [name]: value }))
  const form = useToolForm({ ...tool, onSubmit: () => save(record) })
  return (
    <form {...form.props}>
      <Label.Root htmlFor="name">Name</Label.Root>
      <input
        id="name"
        name="name"
        value={record.name}
        onChange={({ target }) => set('name')(target.value)}
      />
      <Label.Root htmlFor="age">Age</Label.Root>
      <input
        id="age"
        name="age"
        type="number"
        value={record.age}
        onChange={({ target }) => set('age')(Number(target.value))}
      />

      <Label.Root htmlFor="role">Role</Label.Root>
      <Select.Root name="role" value={record.role} onValueChange={set('role')}>
        <Select.Trigger id="role">
          <Select.Value />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content>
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

      <Command label="Owner">
        <Command.Input name="owner" />
        <Command.List>
          {OWNERS.map((owner) => (
            <Command.Item key={owner} onSelect={set('owner')}>
              {owner}
            </Command.Item>
          ))}
        </Command.List>
      </Command>

      <Label.Root htmlFor="due">Due</Label.Root>
      <Popover.Root>
        <Popover.Trigger id="due">{record.due}</Popover.Trigger>
        <Popover.Portal>
          <Popover.Content>
            <DayPicker
              mode="single"
              selected={dayjs(record.due).toDate()}
              onSelect={(day) => set('due')(dayjs(day).format('YYYY-MM-DD'))}
            />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>

      <Checkbox.Root id="terms" name="terms" checked={record.terms} onCheckedChange={set('terms')}>
        <Checkbox.Indicator>✓</Checkbox.Indicator>
      </Checkbox.Root>
      <Label.Root htmlFor="terms">Terms</Label.Root>

      <Switch.Root
        id="active"
        name="active"
        checked={record.active}
        onCheckedChange={set('active')}
      >
        <Switch.Thumb />
      </Switch.Root>
      <Label.Root htmlFor="active">Active</Label.Root>

      <ToggleGroup.Root
        type="multiple"
        aria-label="Tags"
        value={record.tags}
        onValueChange={set('tags')}
      >
        {TAGS.map((tag) => (
          <ToggleGroup.Item key={tag} value={tag}>
            {tag}
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      <button>Save</button>
    </form>
  )
}
