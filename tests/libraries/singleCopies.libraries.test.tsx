// A library that brought its own React or Vue would fail here, and obscurely in every other test.
import { TextField } from '@mui/material'
import { ElInput } from 'element-plus'
import { expect, test } from 'vitest'
import { h, ref } from 'vue'
import { control, mountReact, mountVue } from '../forms/renderForm.js'

test('a React library runs on the root’s React', () => {
  mountReact(<TextField name="city" defaultValue="Oslo" />)
  expect(control('city').value).toBe('Oslo')
})

test('a Vue library runs on the root’s Vue', async () => {
  const city = ref('Oslo')
  mountVue(() => h(ElInput, { name: 'city', modelValue: city.value }))
  city.value = 'Bergen'
  await expect.poll(() => control('city').value).toBe('Bergen')
})
