import {
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  MenuItem,
  Select,
  Switch,
  TextField,
} from '@mui/material'
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers'
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs'
import { useForm } from '@tanstack/react-form'
import { fromTanStackForm, useDraft } from '@toolmount/react'
import dayjs from 'dayjs'
import { Undo } from './Undo.js'
import {
  blankUser,
  choices,
  CITIES,
  commit,
  FIELDS,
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

const items = (options) =>
  options.map((option) => (
    <MenuItem key={option} value={option}>
      {option}
    </MenuItem>
  ))

const bound = ({ state, handleChange }) => ({
  value: state.value ?? '',
  onChange: ({ target }) => handleChange(target.value),
})

const checked = ({ state, handleChange }) => ({
  checked: state.value,
  onChange: (_, isChecked) => handleChange(isChecked),
})

const text = (field) => <TextField size="small" {...bound(field)} onBlur={field.handleBlur} />

export const MuiEditor = (props) => <UserForm key={props.user?.id} {...props} />

function UserForm({ user, save }) {
  const form = useForm({ defaultValues: user ?? blankUser(), onSubmit: () => draft.commit() })
  const execute = async (values, context) => form.reset(await save(values, context))

  // The tool begins.
  const draft = useDraft({
    schema: User,
    model: fromTanStackForm(form),
    fields: FIELDS,
    choices,
    enabled: !!user,
    resetKey: user?.id,
    prepare,
    commit: { ...commit, execute },
  })
  // The tool ends.

  const row = (name, render, props) => (
    <div data-field={name}>
      <form.Field name={name} {...props}>
        {render}
      </form.Field>
    </div>
  )

  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Dialog open fullWidth>
        <DialogTitle>Edit user</DialogTitle>
        <DialogContent>
          {row(
            'name',
            (field) => (
              <TextField
                {...bound(field)}
                onBlur={field.handleBlur}
                helperText={field.state.meta.errors[0]}
              />
            ),
            { validators: { onBlur: ({ value }) => (value === 'root' ? RESERVED : undefined) } },
          )}
          {row(
            'seats',
            ({ state, handleChange }) => (
              <TextField
                type="number"
                value={state.value}
                onChange={({ target }) => handleChange(target.valueAsNumber)}
              />
            ),
            { listeners: { onChange: ({ value }) => form.setFieldValue('price', priceOf(value)) } },
          )}
          <form.Subscribe selector={(state) => state}>
            {({ values, isValid }) => (
              <>
                {needsApprover(values.seats) &&
                  row(
                    'approver',
                    (field) => (
                      <TextField {...bound(field)} helperText={field.state.meta.errors[0]} />
                    ),
                    { validators: { onChange: ({ value }) => (value ? undefined : NEEDED) } },
                  )}
                <div data-field="price">{values.price}</div>
                <div data-field="valid">{`${isValid}`}</div>
              </>
            )}
          </form.Subscribe>
          {row('role', (field) => (
            <Select fullWidth {...bound(field)}>
              {items(ROLES)}
            </Select>
          ))}
          {row('city', ({ state, handleChange }) => (
            <Autocomplete
              options={CITIES}
              value={state.value || null}
              onChange={(_, city) => handleChange(city ?? '')}
              renderInput={(params) => <TextField {...params} />}
            />
          ))}
          {row('manager', ({ state, handleChange }) => (
            <Autocomplete
              options={MANAGERS}
              value={state.value}
              getOptionLabel={({ name }) => name}
              isOptionEqualToValue={(a, b) => a.id === b.id}
              onChange={(_, manager) => handleChange(manager)}
              renderInput={(params) => <TextField {...params} />}
            />
          ))}
          {row('start', ({ state, handleChange }) => (
            <DatePicker
              format="YYYY-MM-DD"
              value={state.value && dayjs(state.value)}
              onChange={(day) => handleChange(day?.toDate() ?? null)}
            />
          ))}
          {row('newsletter', (field) => (
            <Checkbox {...checked(field)} />
          ))}
          {row('active', (field) => (
            <Switch {...checked(field)} />
          ))}
          {row('skills', (field) => (
            <Select multiple {...bound(field)}>
              {items(SKILLS)}
            </Select>
          ))}
          {row(
            'phones',
            ({ state, pushValue }) => (
              <>
                {state.value.map((_, at) => (
                  <form.Field key={at} name={`phones[${at}].number`}>
                    {text}
                  </form.Field>
                ))}
                <Button onClick={() => pushValue({ number: '' })}>Add phone</Button>
              </>
            ),
            { mode: 'array' },
          )}
          <div data-field="address">
            <form.Field name="address.street">{text}</form.Field>
            <form.Field name="address.zip">{text}</form.Field>
          </div>
          {row('email', (field) => (
            <TextField size="small" disabled {...bound(field)} />
          ))}
          {row('password', (field) => (
            <TextField size="small" type="password" {...bound(field)} />
          ))}
        </DialogContent>
        <DialogActions>
          <Undo draft={draft} />
          <Button onClick={() => form.reset()}>Reset</Button>
          <Button onClick={() => form.handleSubmit()}>Save</Button>
        </DialogActions>
      </Dialog>
    </LocalizationProvider>
  )
}
