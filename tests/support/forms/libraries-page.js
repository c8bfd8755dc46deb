// Runs in the page: `react-page.js`, with the component and form libraries that apps use.
import {
  Autocomplete,
  Checkbox,
  FormControlLabel,
  MenuItem,
  Radio,
  RadioGroup,
  Switch,
  TextField,
} from '@mui/material';
import { useForm } from '@tanstack/react-form';
import * as radix from 'radix-ui';
import * as aria from 'react-aria-components';
import * as oldHookForm from 'react-hook-form-7.50';
import { z } from 'zod';
import { Form, h } from './react-page.js';

const CABINS = ['tourist', 'first', 'first plus'];

/** Each library's switch, checkbox, radio group and select. Each takes `name`, `label`, `value` and `onChange`. */
const CONTROLS = {
  radix: {
    Switch: ({ name, label, value, onChange }) =>
      h(
        'p',
        null,
        h('label', { htmlFor: name }, label),
        h(radix.Switch.Root, { id: name, name, checked: value, onCheckedChange: onChange }),
      ),
    Checkbox: ({ name, label, value, onChange }) =>
      h('label', null, h(radix.Checkbox.Root, { name, checked: value, onCheckedChange: onChange }), label),
    Radios: ({ name, label, value, onChange, ...props }) =>
      h(
        radix.RadioGroup.Root,
        { name, 'aria-label': label, value, onValueChange: onChange, ...props },
        CABINS.map((cabin) => h('label', { key: cabin }, h(radix.RadioGroup.Item, { value: cabin }), cabin)),
      ),
    Select({ name, label, value, onChange, ...props }) {
      const { Root, Trigger, Value, Portal, Content, Item, ItemText } = radix.Select;
      const items = CABINS.map((cabin) => h(Item, { key: cabin, value: cabin }, h(ItemText, null, cabin)));
      return h(
        Root,
        { name, value, onValueChange: onChange, ...props },
        h(Trigger, { 'aria-label': label }, h(Value)),
        h(Portal, null, h(Content, { position: 'popper' }, items)),
      );
    },
  },
  mui: {
    Switch: ({ name, label, value, onChange }) =>
      h(FormControlLabel, {
        label,
        control: h(Switch, { name, checked: value, onChange: (_, next) => onChange(next) }),
      }),
    Checkbox: ({ name, label, value, onChange }) =>
      h(FormControlLabel, {
        label,
        control: h(Checkbox, { name, checked: value, onChange: (_, next) => onChange(next) }),
      }),
    Radios: ({ name, label, value, onChange }) =>
      h(
        RadioGroup,
        { name, 'aria-label': label, value, onChange: (_, next) => onChange(next) },
        CABINS.map((cabin) => h(FormControlLabel, { key: cabin, value: cabin, label: cabin, control: h(Radio) })),
      ),
    Select: ({ name, label, value, onChange }) =>
      h(
        TextField,
        { select: true, name, label, value, onChange: ({ target }) => onChange(target.value) },
        CABINS.map((cabin) => h(MenuItem, { key: cabin, value: cabin }, cabin)),
      ),
  },
  aria: {
    Switch: ({ name, label, value, onChange }) => h(aria.Switch, { name, isSelected: value, onChange }, label),
    Checkbox: ({ name, label, value, onChange }) => h(aria.Checkbox, { name, isSelected: value, onChange }, label),
    Radios: ({ name, label, value, onChange }) =>
      h(
        aria.RadioGroup,
        { name, value, onChange },
        h(aria.Label, null, label),
        CABINS.map((cabin) => h(aria.Radio, { key: cabin, value: cabin }, cabin)),
      ),
    Select: ({ name, label, value, onChange }) =>
      h(
        aria.Select,
        { name, value, onChange },
        h(aria.Label, null, label),
        h(aria.Button, null, h(aria.SelectValue)),
        h(
          aria.Popover,
          null,
          h(
            aria.ListBox,
            null,
            CABINS.map((id) => h(aria.ListBoxItem, { key: id, id }, id)),
          ),
        ),
      ),
  },
};

/** A form of one library's controls, which answers with its state and its data. A `frozen` field ignores changes. */
function Settings({ library, frozen, ...options }) {
  const [state, setState] = React.useState({ emails: true, terms: false, cabin: 'tourist', back: 'first plus' });
  globalThis.state = state;
  const bind = (name, label) => ({
    name,
    label,
    value: state[name],
    onChange: (value) => name === frozen || setState({ ...state, [name]: value }),
  });
  const controls = CONTROLS[library];
  return h(
    Form,
    { onSubmit: ({ formData }) => ({ state, data: Object.fromEntries(formData) }), ...options },
    h(controls.Switch, bind('emails', 'Emails')),
    h(controls.Checkbox, bind('terms', 'Terms')),
    h(controls.Radios, bind('cabin', 'Cabin')),
    h(controls.Select, bind('back', 'Way back')),
  );
}

Object.assign(globalThis, {
  CONTROLS,
  Settings,
  radix,
  aria,
  z,
  oldHookForm,
  tanStack: { useForm },
  mui: { Autocomplete, TextField },
});
