import { fromAntForm, useDraft } from '@toolmount/react'
import {
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  Form,
  Input,
  InputNumber,
  Modal,
  Select,
  Switch,
} from 'antd'
import dayjs from 'dayjs'
import { useEffect } from 'react'
import { Undo } from './Undo.js'
import {
  choices,
  CITIES,
  commit,
  FIELDS,
  managerOf,
  MANAGERS,
  NEEDED,
  needsApprover,
  prepare,
  priceOf,
  RESERVED,
  ROLES,
  SKILLS,
  User,
} from './user.js'

const options = (values) => values.map((value) => ({ value }))

const Row = (props) => (
  <div data-field={props.name}>
    <Form.Item {...props} />
  </div>
)

export function AntEditor({ user, save }) {
  const [form] = Form.useForm()
  useEffect(() => user && form.resetFields(), [user?.id])
  const execute = async (values, context) => void (await save(values, context))

  // The tool begins.
  const draft = useDraft({
    schema: User,
    model: fromAntForm(form),
    fields: FIELDS,
    choices,
    enabled: !!user,
    resetKey: user?.id,
    prepare,
    commit: { ...commit, execute },
  })
  // The tool ends.

  return (
    <Modal open forceRender title="Edit user" footer={null} style={{ top: 10 }}>
      <Form
        form={form}
        size="small"
        initialValues={user}
        onFinish={draft.commit}
        onValuesChange={({ seats }) => seats && form.setFieldValue('price', priceOf(seats))}
      >
        <Row name="name" rules={[{ pattern: /^(?!root$)/, message: RESERVED }]}>
          <Input />
        </Row>
        <Row name="seats">
          <InputNumber />
        </Row>
        <Form.Item noStyle dependencies={['seats']}>
          {() =>
            needsApprover(form.getFieldValue('seats')) && (
              <Row name="approver" rules={[{ required: true, message: NEEDED }]}>
                <Input />
              </Row>
            )
          }
        </Form.Item>
        <Form.Item noStyle shouldUpdate>
          {() => (
            <>
              <div data-field="price">{form.getFieldValue('price')}</div>
              <div data-field="valid">{`${form.getFieldsError().every(({ errors }) => !errors.length)}`}</div>
            </>
          )}
        </Form.Item>
        <Row name="role">
          <Select options={options(ROLES)} />
        </Row>
        <Row name="city">
          <AutoComplete options={options(CITIES)} />
        </Row>
        <Row
          name="manager"
          getValueProps={(manager) => ({ value: manager?.id })}
          normalize={managerOf}
        >
          <Select options={MANAGERS} fieldNames={{ value: 'id', label: 'name' }} />
        </Row>
        <Row
          name="start"
          getValueProps={(date) => ({ value: date && dayjs(date) })}
          normalize={(day) => day?.toDate()}
        >
          <DatePicker />
        </Row>
        <Row name="newsletter" valuePropName="checked">
          <Checkbox />
        </Row>
        <Row name="active">
          <Switch />
        </Row>
        <Row name="skills">
          <Select mode="multiple" options={options(SKILLS)} />
        </Row>
        <div data-field="phones">
          <Form.List name="phones">
            {(phones, { add }) => (
              <>
                {phones.map(({ key, name }) => (
                  <Form.Item key={key} name={[name, 'number']} noStyle>
                    <Input />
                  </Form.Item>
                ))}
                <Button onClick={() => add({ number: '' })}>Add phone</Button>
              </>
            )}
          </Form.List>
        </div>
        <div data-field="address">
          <Form.Item name={['address', 'street']}>
            <Input />
          </Form.Item>
          <Form.Item name={['address', 'zip']}>
            <Input />
          </Form.Item>
        </div>
        <Row name="email">
          <Input disabled />
        </Row>
        <Row name="password">
          <Input.Password />
        </Row>
        <Undo draft={draft} />
        <Button onClick={() => form.resetFields()}>Reset</Button>
        <Button htmlType="submit">Save</Button>
      </Form>
    </Modal>
  )
}
