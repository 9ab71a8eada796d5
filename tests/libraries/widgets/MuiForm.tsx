import {
  Autocomplete,
  Button,
  Checkbox,
  FormControlLabel,
  MenuItem,
  Switch,
  TextField,
} from '@mui/material'
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers'
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs'
import { useToolForm } from '@toolmount/react'
import dayjs from 'dayjs'
import { useState } from 'react'
import { LABELS, OWNERS, RECORD, ROLES, TAGS } from './record.js'

const items = (values) =>
  values.map((value) => (
    <MenuItem key={value} value={value}>
      {value}
    </MenuItem>
  ))

export function MuiForm({ tool, save }) {
  const [record, setRecord] = useState({ ...RECORD, due: dayjs(RECORD.due) })
  const set = (name, value) => setRecord((old) => ({ ...old, [name]: value }))
  const field = (name, parse = (value) => value) => ({
    name,
    label: LABELS[name],
    value: record[name],
    onChange: ({ target }) => set(name, parse(target.value)),
  })
  const toggle = (name) => ({
    name,
    checked: record[name],
    onChange: ({ target }) => set(name, target.checked),
  })
  const form = useToolForm({ ...tool, onSubmit: () => save(record) })
  return (
    <form {...form.props}>
      <TextField {...field('name')} />
      <TextField {...field('age', Number)} type="number" />
      <TextField {...field('role')} select>
        {items(ROLES)}
      </TextField>
      <Autocomplete
        options={OWNERS}
        value={record.owner}
        onChange={(_, owner) => set('owner', owner)}
        renderInput={(params) => <TextField {...params} name="owner" label="Owner" />}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker name="due" label="Due" value={record.due} onChange={(due) => set('due', due)} />
      </LocalizationProvider>
      <FormControlLabel label="Terms" control={<Checkbox {...toggle('terms')} />} />
      <FormControlLabel label="Active" control={<Switch {...toggle('active')} />} />
      <TextField {...field('tags')} select slotProps={{ select: { multiple: true } }}>
        {items(TAGS)}
      </TextField>
      <Button type="submit">Save</Button>
    </form>
  )
}
