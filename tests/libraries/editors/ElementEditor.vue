<script setup>
import { fromElementForm, useDraft } from '@toolmount/vue'
import { reactive, useTemplateRef, watch } from 'vue'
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
const rules = {
  name: [{ pattern: /^(?!root$)/, message: RESERVED, trigger: 'blur' }],
  approver: [{ required: true, message: NEEDED }],
}
const load = () => Object.assign(form, structuredClone(props.user))
watch(() => props.user?.id, load)
watch(
  () => form.seats,
  (seats) => (form.price = priceOf(seats)),
)
const execute = async (values, context) => void (await props.save(values, context))
const suggest = (text, show) => show(CITIES.map((value) => ({ value })))

// The tool begins.
const draft = useDraft({
  schema: User,
  model: fromElementForm(formRef, form),
  fields: FIELDS,
  choices,
  enabled: () => !!props.user,
  resetKey: () => props.user?.id,
  prepare,
  commit: { ...commit, execute },
})
// The tool ends.

const submit = () => formRef.value.validate((isValid) => isValid && draft.commit())
</script>

<template>
  <el-dialog :model-value="true" title="Edit user" top="10px">
    <el-form ref="formRef" :model="form" :rules="rules">
      <el-form-item data-field="name" prop="name"><el-input v-model="form.name" /></el-form-item>
      <el-form-item data-field="seats"><el-input-number v-model="form.seats" /></el-form-item>
      <el-form-item v-if="needsApprover(form.seats)" data-field="approver" prop="approver">
        <el-input v-model="form.approver" />
      </el-form-item>
      <div data-field="price">{{ form.price }}</div>
      <div data-field="valid">
        {{ formRef?.fields.every((item) => item.validateState !== 'error') }}
      </div>
      <el-form-item data-field="role">
        <el-select v-model="form.role">
          <el-option v-for="role in ROLES" :key="role" :value="role" />
        </el-select>
      </el-form-item>
      <el-form-item data-field="city">
        <el-autocomplete v-model="form.city" :fetch-suggestions="suggest" />
      </el-form-item>
      <el-form-item data-field="manager">
        <el-select v-model="form.manager" value-key="id">
          <el-option v-for="each in MANAGERS" :key="each.id" :label="each.name" :value="each" />
        </el-select>
      </el-form-item>
      <el-form-item data-field="start"><el-date-picker v-model="form.start" /></el-form-item>
      <el-form-item data-field="newsletter"><el-checkbox v-model="form.newsletter" /></el-form-item>
      <el-form-item data-field="active"><el-switch v-model="form.active" /></el-form-item>
      <el-form-item data-field="skills">
        <el-select v-model="form.skills" multiple>
          <el-option v-for="skill in SKILLS" :key="skill" :value="skill" />
        </el-select>
      </el-form-item>
      <el-form-item data-field="phones">
        <el-input v-for="(phone, at) in form.phones" :key="at" v-model="phone.number" />
        <el-button @click="form.phones.push({ number: '' })">Add phone</el-button>
      </el-form-item>
      <el-form-item data-field="address">
        <el-input v-model="form.address.street" />
        <el-input v-model="form.address.zip" />
      </el-form-item>
      <el-form-item data-field="email"><el-input v-model="form.email" disabled /></el-form-item>
      <el-form-item data-field="password">
        <el-input v-model="form.password" type="password" />
      </el-form-item>
    </el-form>
    <template #footer>
      <UndoButtons :draft="draft" />
      <el-button @click="load">Reset</el-button>
      <el-button @click="submit">Save</el-button>
    </template>
  </el-dialog>
</template>
