<script setup>
import { fromVeeValidate, useDraft } from '@toolmount/vue'
import {
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  Dialog,
  InputNumber,
  InputText,
  MultiSelect,
  Password,
  Select,
  ToggleSwitch,
} from 'primevue'
import { useFieldArray, useForm } from 'vee-validate'
import { computed, ref, watch } from 'vue'
import UndoButtons from './UndoButtons.vue'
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

const props = defineProps(['user', 'save'])
const form = useForm({
  initialValues: blankUser(),
  validationSchema: {
    name: (name) => name !== 'root' || RESERVED,
    approver: (name, { form: { seats } }) => !needsApprover(seats) || !!name || NEEDED,
  },
})
const { defineField, errors, meta } = form
const [name] = defineField('name')
const [seats] = defineField('seats')
const [approver] = defineField('approver')
const [role] = defineField('role')
const [city] = defineField('city')
const [manager] = defineField('manager')
const [start] = defineField('start')
const [newsletter] = defineField('newsletter')
const [active] = defineField('active')
const [skills] = defineField('skills')
const [street] = defineField('address.street')
const [zip] = defineField('address.zip')
const [email] = defineField('email')
const [password] = defineField('password')
const { fields: phones, push } = useFieldArray('phones')
const cities = ref([])
const price = computed(() => priceOf(seats.value))

const load = (values) => form.resetForm({ values }, { force: true })
watch(
  () => props.user?.id,
  () => load(props.user),
)
const execute = async (values, context) => load(await props.save(values, context))

// The tool begins.
const draft = useDraft({
  schema: User,
  model: fromVeeValidate(form),
  fields: FIELDS,
  choices,
  enabled: () => !!props.user,
  resetKey: () => props.user?.id,
  prepare,
  commit: { ...commit, execute },
})
// The tool ends.

const submit = form.handleSubmit(draft.commit)
</script>

<template>
  <Dialog visible modal header="Edit user">
    <form @submit="submit">
      <div data-field="name"><InputText v-model="name" /></div>
      <small>{{ errors.name }}</small>
      <div data-field="seats"><InputNumber v-model="seats" /></div>
      <div v-if="needsApprover(seats)" data-field="approver">
        <InputText v-model="approver" /><small>{{ errors.approver }}</small>
      </div>
      <div data-field="price">{{ price }}</div>
      <div data-field="valid">{{ meta.valid }}</div>
      <div data-field="role"><Select v-model="role" :options="ROLES" fluid /></div>
      <div data-field="city">
        <AutoComplete v-model="city" :suggestions="cities" @complete="cities = [...CITIES]" />
      </div>
      <div data-field="manager">
        <Select v-model="manager" :options="MANAGERS" option-label="name" />
      </div>
      <div data-field="start"><DatePicker v-model="start" date-format="yy-mm-dd" /></div>
      <div data-field="newsletter"><Checkbox v-model="newsletter" binary /></div>
      <div data-field="active"><ToggleSwitch v-model="active" /></div>
      <div data-field="skills"><MultiSelect v-model="skills" :options="SKILLS" /></div>
      <div data-field="phones">
        <InputText v-for="phone in phones" :key="phone.key" v-model="phone.value.number" />
        <Button label="Add phone" @click="push({ number: '' })" />
      </div>
      <div data-field="address"><InputText v-model="street" /><InputText v-model="zip" /></div>
      <div data-field="email"><InputText v-model="email" disabled /></div>
      <div data-field="password"><Password v-model="password" :feedback="false" /></div>
      <UndoButtons :draft="draft" />
      <Button label="Reset" @click="load(user)" />
      <Button label="Save" type="submit" />
    </form>
  </Dialog>
</template>
