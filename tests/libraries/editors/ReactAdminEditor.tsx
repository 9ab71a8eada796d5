// The recipe in docs/reference/form-libraries.md.
import { fromHookForm, useDraft } from '@toolmount/react'
import {
  ArrayInput,
  BooleanInput,
  Edit,
  required,
  SelectInput,
  SimpleForm,
  SimpleFormIterator,
  TextInput,
  useEditContext,
  useUpdate,
} from 'react-admin'
import { useFormContext } from 'react-hook-form'
import * as z from 'zod'

const Post = z.looseObject({ title: z.string(), published: z.boolean().optional() })
const KEEP_EDITS = { keepDirtyValues: true }

function PostTool() {
  const { resource, record } = useEditContext()
  const [update] = useUpdate(resource, undefined, {
    mutationMode: 'pessimistic',
    returnPromise: true,
  })
  useDraft({
    schema: Post,
    model: fromHookForm(useFormContext()),
    fields: ['title', 'published'],
    resetKey: record.id,
    prepare: { name: 'edit_post', description: 'Read or change the open post.' },
    commit: {
      name: 'save_post',
      description: 'Save the open post.',
      confirm: ({ title }) => `Save "${title}"`,
      async execute(data) {
        await update(resource, { id: record.id, data, previousData: record })
      },
    },
  })
  return null
}

export const PostEdit = () => (
  <Edit mutationMode="pessimistic" redirect={false}>
    <SimpleForm resetOptions={KEEP_EDITS}>
      <PostTool />
      <TextInput source="title" validate={required()} />
      <BooleanInput source="published" />
      <SelectInput source="section" choices={['news', 'sport']} defaultValue="news" />
      <TextInput source="seo.slug" />
      <ArrayInput source="links" defaultValue={[{ url: '/' }]}>
        <SimpleFormIterator>
          <TextInput source="url" />
        </SimpleFormIterator>
      </ArrayInput>
    </SimpleForm>
  </Edit>
)
