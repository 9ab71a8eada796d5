<script setup lang="ts">
import { useToolForm } from '@toolmount/vue'
import { ref } from 'vue'

const book = { name: ref('book'), description: () => 'Books.' }
const form = useToolForm<{ guests: number }>({
  ...book,
  autoSubmit: ref(true),
  confirm: ({ guests }) => guests.toFixed(),
})
// @ts-expect-error The browser would skip it.
useToolForm({ ...book, declarative: true, authorize: () => true })
</script>

<template>
  <form v-bind="form.props" />
  <form toolname="a" tooldescription="b" toolautosubmit>
    <fieldset toolparamdescription="c" />
    <input toolparamdescription="c" />
    <select toolparamdescription="c" />
    <textarea toolparamdescription="c" />
  </form>
  <!-- @vue-expect-error Vue renders `false` as text. -->
  <form :toolautosubmit="false" />
</template>
