import { useToolForm } from '@toolmount/react'
import {
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  Form,
  Input,
  InputNumber,
  Select,
  Switch,
} from 'antd'
import dayjs from 'dayjs'
import { LABELS, OWNERS, RECORD, ROLES, TAGS } from './record.js'

const options = (values) => values.map((value) => ({ value }))

/** `Form.Item` gives its widget no `name`. With `named`, each has one of its own. */
export function AntForm({ tool, save, named }) {
  const form = useToolForm(tool)
  const item = (name) => ({ name, label: LABELS[name] })
  const own = (name) => (named ? { name } : {})
  return (
    <Form {...form.props} initialValues={{ ...RECORD, due: dayjs(RECORD.due) }} onFinish={save}>
      <Form.Item {...item('name')}>
        <Input {...own('name')} />
      </Form.Item>
      <Form.Item {...item('age')}>
        <InputNumber {...own('age')} />
      </Form.Item>
      <Form.Item {...item('role')}>
        <Select {...own('role')} options={options(ROLES)} />
      </Form.Item>
      <Form.Item {...item('owner')}>
        <AutoComplete {...own('owner')} options={options(OWNERS)} />
      </Form.Item>
      <Form.Item {...item('due')}>
        <DatePicker {...own('due')} />
      </Form.Item>
      <Form.Item {...item('terms')} valuePropName="checked">
        <Checkbox {...own('terms')} />
      </Form.Item>
      <Form.Item {...item('active')}>
        <Switch {...own('active')} />
      </Form.Item>
      <Form.Item {...item('tags')}>
        <Select {...own('tags')} mode="multiple" options={options(TAGS)} />
      </Form.Item>
      <Button htmlType="submit">Save</Button>
    </Form>
  )
}
