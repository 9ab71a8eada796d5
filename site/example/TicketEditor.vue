<script setup lang="ts">
import { useDraft } from '@toolmount/vue'
import { reactive, ref } from 'vue'
import { PEOPLE, TicketForm, type Ticket, type TicketValues } from './tickets'

const { ticket, onSave } = defineProps<{ ticket: Ticket; onSave: (values: TicketValues) => void }>()

const LABELS = { priority: 'Priority', assigneeId: 'Assignee', note: 'Note' }

const form = reactive(TicketForm.parse(ticket))
const draft = useDraft({
  schema: TicketForm,
  model: form,
  choices: { assigneeId: PEOPLE },
  resetKey: () => ticket.id,
  prepare: { name: 'edit_ticket', description: 'Read or change the form of the open ticket.' },
  commit: {
    name: 'save_ticket',
    description: 'Save the form of the open ticket.',
    confirm: () => ({ title: 'Save ticket', details: { Ticket: ticket.subject } }),
    execute: (values) => onSave(values),
  },
})

const isChanged = (name: string) => draft.changes.some(({ field }) => field === name)

function undo(field: string) {
  draft.revert(field)
  document.getElementById(`ticket-${field}`)?.focus()
}

const error = ref('')
async function save() {
  const outcome = await draft.commit()
  error.value = outcome.ok ? '' : (outcome.issues?.[0]?.message ?? outcome.error)
}
</script>

<template>
  <form aria-labelledby="ticket-title" @submit.prevent="save">
    <h3 id="ticket-title">{{ ticket.subject }}</h3>
    <div
      v-for="(label, field) in LABELS"
      :key="field"
      :class="[field, { changed: isChanged(field) }]"
    >
      <div class="label">
        <label :for="`ticket-${field}`">{{ label }}</label>
        <span v-if="isChanged(field)">
          By the agent ·
          <button type="button" :aria-label="`Undo ${label}`" @click="undo(field)">Undo</button>
        </span>
      </div>
      <select v-if="field === 'priority'" id="ticket-priority" v-model="form.priority">
        <option v-for="each in TicketForm.shape.priority.options" :key="each">{{ each }}</option>
      </select>
      <select v-else-if="field === 'assigneeId'" id="ticket-assigneeId" v-model="form.assigneeId">
        <option v-for="each in PEOPLE" :key="each.id" :value="each.id">{{ each.label }}</option>
      </select>
      <input v-else id="ticket-note" v-model="form.note" autocomplete="off" />
    </div>
    <button class="plain">Save</button>
    <p v-if="error" role="alert">{{ error }}</p>
  </form>
</template>
