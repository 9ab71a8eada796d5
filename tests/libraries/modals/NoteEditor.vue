<script setup lang="ts">
import { useDraft } from '@toolmount/vue'
import { reactive } from 'vue'
import * as z from 'zod'

const props = defineProps<{ save: (note: { title: string; text: string }) => Promise<void> }>()
const note = reactive({ title: '', text: '' })

const draft = useDraft({
  schema: z.object({ title: z.string().min(1), text: z.string() }),
  model: note,
  prepare: { name: 'edit_note', description: 'Change the note in the editor.' },
  commit: {
    name: 'save_note',
    description: 'Save the note in the editor.',
    confirm: ({ title, text }) => ({ title: 'Save note', details: { Title: title, Text: text } }),
    execute: (values) => props.save(values),
  },
})
</script>

<template>
  <form @submit.prevent="draft.commit()">
    <label>Title <input v-model="note.title" /></label>
    <label>Text <textarea v-model="note.text" /></label>
    <button>Save</button>
  </form>
</template>
