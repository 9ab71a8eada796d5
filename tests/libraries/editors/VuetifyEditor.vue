<script setup>
import { fromVuetifyForm, useDraft } from '@toolmount/vue'
import { reactive, ref, useTemplateRef, watch } from 'vue'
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
const form = reactive(blankUser())
const formRef = useTemplateRef('formRef')
const isValid = ref(null)
const rules = {
  name: [(name) => name !== 'root' || RESERVED],
  approver: [(name) => !!name || NEEDED],
}
const load = () => Object.assign(form, structuredClone(props.user))
watch(() => props.user?.id, load)
watch(
  () => form.seats,
  (seats) => (form.price = priceOf(seats)),
)
const execute = async (values, context) => void (await props.save(values, context))

// The tool begins.
const draft = useDraft({
  schema: User,
  model: fromVuetifyForm(formRef, form),
  fields: FIELDS,
  choices,
  enabled: () => !!props.user,
  resetKey: () => props.user?.id,
  prepare,
  commit: { ...commit, execute },
})
// The tool ends.
</script>

<template>
  <v-dialog :model-value="true" persistent>
    <v-card title="Edit user">
      <v-form ref="formRef" v-model="isValid" @submit.prevent="draft.commit">
        <div data-field="name">
          <v-text-field v-model="form.name" name="name" :rules="rules.name" />
        </div>
        <div data-field="seats"><v-number-input v-model="form.seats" /></div>
        <div v-if="needsApprover(form.seats)" data-field="approver">
          <v-text-field v-model="form.approver" name="approver" :rules="rules.approver" />
        </div>
        <div data-field="price">{{ form.price }}</div>
        <div data-field="valid">{{ !!isValid }}</div>
        <div data-field="role"><v-select v-model="form.role" :items="ROLES" /></div>
        <div data-field="city"><v-autocomplete v-model="form.city" :items="CITIES" /></div>
        <div data-field="manager">
          <v-select
            v-model="form.manager"
            :items="MANAGERS"
            item-title="name"
            item-value="id"
            return-object
          />
        </div>
        <div data-field="start">
          <v-date-input v-model="form.start" input-format="yyyy-mm-dd" />
        </div>
        <div data-field="newsletter"><v-checkbox v-model="form.newsletter" /></div>
        <div data-field="active"><v-switch v-model="form.active" /></div>
        <div data-field="skills"><v-select v-model="form.skills" :items="SKILLS" multiple /></div>
        <div data-field="phones">
          <v-text-field v-for="(phone, at) in form.phones" :key="at" v-model="phone.number" />
          <v-btn @click="form.phones.push({ number: '' })">Add phone</v-btn>
        </div>
        <div data-field="address">
          <v-text-field v-model="form.address.street" />
          <v-text-field v-model="form.address.zip" />
        </div>
        <div data-field="email"><v-text-field v-model="form.email" disabled /></div>
        <div data-field="password"><v-text-field v-model="form.password" type="password" /></div>
        <UndoButtons :draft="draft" />
        <v-btn @click="load">Reset</v-btn>
        <v-btn type="submit">Save</v-btn>
      </v-form>
    </v-card>
  </v-dialog>
</template>
