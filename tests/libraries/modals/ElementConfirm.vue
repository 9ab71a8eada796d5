<script setup lang="ts">
import { useConfirmation } from '@toolmount/vue'
import { ElButton, ElDialog } from 'element-plus'
import { toRefs } from 'vue'

const { request, approve, decline } = toRefs(useConfirmation())
</script>

<template>
  <ElDialog :model-value="!!request" :title="request?.title" :before-close="decline" append-to-body>
    <p>An AI agent asks for your approval.</p>
    <p v-if="request?.retry">An earlier attempt may have taken effect.</p>
    <p v-for="(value, label) in request?.details" :key="label">{{ label }}: {{ value }}</p>
    <p v-for="{ field, label, from, to } in request?.changes" :key="field">
      {{ label }}: <del>{{ from }}</del> <ins>{{ to ?? 'changed' }}</ins>
    </p>
    <template #footer>
      <ElButton @click="decline">Cancel</ElButton>
      <ElButton type="primary" @click="approve">{{ request?.confirmLabel ?? 'Confirm' }}</ElButton>
    </template>
  </ElDialog>
</template>
