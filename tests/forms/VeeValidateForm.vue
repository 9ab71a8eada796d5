<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import { Field, Form as ValidatedForm } from 'vee-validate'

const props = defineProps<{ declarative: boolean; save: (values: object) => void }>()
const form = useToolForm({
  name: 'book',
  description: 'Books.',
  autoSubmit: true,
  declarative: () => props.declarative,
})
</script>

<template>
  <ValidatedForm
    v-bind="form.props"
    :initial-values="{ diets: [], sides: [] }"
    @submit="(values) => save(values)"
  >
    <Field name="name" :rules="(value) => !!value" />
    <Field name="guests" type="number" />
    <Field name="note" as="textarea" />
    <Field name="room" as="select">
      <option value="bar">The bar</option>
      <option value="yard">The yard</option>
    </Field>
    <Field v-slot="{ value }" name="sides" as="select" multiple>
      <option
        v-for="side in ['rice', 'peas']"
        :key="side"
        :value="side"
        :selected="value.includes(side)"
      >
        {{ side }}
      </option>
    </Field>
    <Field name="terms" type="checkbox" :value="true" />
    <Field
      v-for="diet in ['vegan', 'halal']"
      :key="diet"
      name="diets"
      type="checkbox"
      :value="diet"
    />
    <Field v-for="seat in ['in', 'out']" :key="seat" name="seat" type="radio" :value="seat" />
  </ValidatedForm>
</template>
