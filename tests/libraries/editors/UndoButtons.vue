<script setup>
defineProps(['draft'])
</script>

<template>
  <div data-field="undo">
    <button
      v-for="{ field } in draft.changes"
      :key="field"
      type="button"
      :name="field"
      @click="draft.revert(field)"
    >
      Undo
    </button>
  </div>
</template>
