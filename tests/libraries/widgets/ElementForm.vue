<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import { reactive } from 'vue'
import { OWNERS, RECORD, ROLES, TAGS } from './record.js'

const { tool, save } = defineProps(['tool', 'save'])
const record = reactive(structuredClone(RECORD))
const form = useToolForm({ ...tool, onSubmit: () => save(record) })
const suggest = (_, show) => show(OWNERS.map((value) => ({ value })))
</script>

<template>
  <el-form v-bind="form.props" :model="record">
    <el-form-item label="Name"><el-input v-model="record.name" name="name" /></el-form-item>
    <el-form-item label="Age"><el-input-number v-model="record.age" name="age" /></el-form-item>
    <el-form-item label="Role">
      <el-select v-model="record.role" name="role" filterable>
        <el-option v-for="role in ROLES" :key="role" :value="role" />
      </el-select>
    </el-form-item>
    <el-form-item label="Owner">
      <el-autocomplete v-model="record.owner" name="owner" :fetch-suggestions="suggest" />
    </el-form-item>
    <el-form-item label="Due"><el-date-picker v-model="record.due" name="due" /></el-form-item>
    <el-form-item><el-checkbox v-model="record.terms" name="terms" label="Terms" /></el-form-item>
    <el-form-item label="Active"><el-switch v-model="record.active" name="active" /></el-form-item>
    <el-form-item label="Tags">
      <el-select v-model="record.tags" name="tags" multiple>
        <el-option v-for="tag in TAGS" :key="tag" :value="tag" />
      </el-select>
    </el-form-item>
    <el-button native-type="submit">Save</el-button>
  </el-form>
</template>
