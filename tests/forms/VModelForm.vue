<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import { reactive, useTemplateRef } from 'vue'
import { BLANK } from './everyControl.js'

const props = defineProps<{ declarative: boolean }>()
const state = reactive(structuredClone(BLANK))
const element = useTemplateRef('element')
const form = useToolForm({
  name: 'book',
  description: 'Books.',
  autoSubmit: true,
  declarative: () => props.declarative,
  onSubmit: () => ({ ...state, ref: element.value?.localName }),
})
</script>

<template>
  <form ref="element" v-bind="form.props">
    <input v-model.trim="state.name" name="name" toolparamdescription="Who is coming" />
    <input v-model="state.guests" name="guests" type="number" />
    <textarea v-model.lazy="state.note" name="note" />
    <select v-model="state.room" name="room">
      <option>bar</option>
      <option>yard</option>
    </select>
    <select v-model="state.sides" name="sides" multiple>
      <option>rice</option>
      <option>peas</option>
    </select>
    <input v-model="state.terms" name="terms" type="checkbox" />
    <input
      v-for="diet in ['vegan', 'halal']"
      :key="diet"
      v-model="state.diets"
      name="diets"
      type="checkbox"
      :value="diet"
    />
    <input
      v-for="seat in ['in', 'out']"
      :key="seat"
      v-model="state.seat"
      name="seat"
      type="radio"
      :value="seat"
    />
  </form>
</template>
