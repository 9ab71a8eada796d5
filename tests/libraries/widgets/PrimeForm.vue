<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import dayjs from 'dayjs'
import {
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  InputNumber,
  InputText,
  MultiSelect,
  Select,
  ToggleSwitch,
} from 'primevue'
import { reactive, ref } from 'vue'
import { OWNERS, RECORD, ROLES, TAGS } from './record.js'

const { tool, save } = defineProps(['tool', 'save'])
const record = reactive({ ...structuredClone(RECORD), due: dayjs(RECORD.due).toDate() })
const form = useToolForm({ ...tool, onSubmit: () => save(record) })
const suggestions = ref([])
</script>

<template>
  <form v-bind="form.props">
    <label for="name">Name</label>
    <InputText id="name" v-model="record.name" name="name" />
    <label for="age">Age</label>
    <InputNumber v-model="record.age" input-id="age" name="age" />
    <span id="role">Role</span>
    <Select v-model="record.role" aria-labelledby="role" name="role" :options="ROLES" />
    <label for="owner">Owner</label>
    <AutoComplete
      v-model="record.owner"
      input-id="owner"
      name="owner"
      force-selection
      :suggestions
      @complete="suggestions = [...OWNERS]"
    />
    <label for="due">Due</label>
    <DatePicker v-model="record.due" input-id="due" name="due" />
    <Checkbox v-model="record.terms" input-id="terms" name="terms" binary />
    <label for="terms">Terms</label>
    <ToggleSwitch v-model="record.active" input-id="active" name="active" />
    <label for="active">Active</label>
    <span id="tags">Tags</span>
    <MultiSelect v-model="record.tags" aria-labelledby="tags" name="tags" :options="TAGS" />
    <Button type="submit" label="Save" />
  </form>
</template>
