<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import dayjs from 'dayjs'
import { reactive } from 'vue'
import { OWNERS, RECORD, ROLES, TAGS } from './record.js'

const { tool, save } = defineProps(['tool', 'save'])
const record = reactive({ ...structuredClone(RECORD), due: dayjs(RECORD.due).toDate() })
const form = useToolForm({ ...tool, onSubmit: () => save(record) })
</script>

<template>
  <v-app>
    <v-form v-bind="form.props">
      <v-text-field v-model="record.name" name="name" label="Name" />
      <v-number-input v-model="record.age" name="age" label="Age" />
      <v-select v-model="record.role" name="role" label="Role" :items="ROLES" />
      <v-autocomplete v-model="record.owner" name="owner" label="Owner" :items="OWNERS" />
      <v-date-input v-model="record.due" name="due" label="Due" />
      <v-checkbox v-model="record.terms" name="terms" label="Terms" />
      <v-switch v-model="record.active" name="active" label="Active" />
      <v-select v-model="record.tags" name="tags" label="Tags" :items="TAGS" multiple />
      <v-btn type="submit">Save</v-btn>
    </v-form>
  </v-app>
</template>
