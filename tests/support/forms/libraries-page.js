// Runs in the page: `react-page.js`, with the component and form libraries that apps use.
import Autocomplete from '@mui/material/Autocomplete';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import MenuItem from '@mui/material/MenuItem';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import Switch from '@mui/material/Switch';
import TextField from '@mui/material/TextField';
import * as RadixCheckbox from 'radix-ui/checkbox';
import * as RadixRadioGroup from 'radix-ui/radio-group';
import * as RadixSelect from 'radix-ui/select';
import * as RadixSlider from 'radix-ui/slider';
import * as RadixSwitch from 'radix-ui/switch';
import { Button } from 'react-aria-components/Button';
import { Checkbox as AriaCheckbox } from 'react-aria-components/Checkbox';
import { DateField, DateInput, DateSegment } from 'react-aria-components/DateField';
import { Radio as AriaRadio, RadioGroup as AriaRadioGroup } from 'react-aria-components/RadioGroup';
import { Select as AriaSelect, Label, ListBox, ListBoxItem, Popover, SelectValue } from 'react-aria-components/Select';
import { Switch as AriaSwitch } from 'react-aria-components/Switch';
import * as oldHookForm from 'react-hook-form-7.50';
import { array, boolean, date, number, object, string } from 'zod';
import { Form, h } from './react-page.js';

// Importing each part by itself keeps the rest of these libraries, 4 MB of code, out of the bundle.
const radix = {
  Checkbox: RadixCheckbox,
  RadioGroup: RadixRadioGroup,
  Select: RadixSelect,
  Slider: RadixSlider,
  Switch: RadixSwitch,
};
const aria = {
  ...{ Button, DateField, DateInput, DateSegment, Label, ListBox, ListBoxItem, Popover, SelectValue },
  ...{ Checkbox: AriaCheckbox, Radio: AriaRadio, RadioGroup: AriaRadioGroup, Select: AriaSelect, Switch: AriaSwitch },
};
const z = { array, boolean, date, number, object, string };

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
    onChange(value) {
      if (name !== frozen) setState({ ...state, [name]: value });
      else if (value !== state[name]) globalThis.hasIgnoredChange = true;
    },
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
  mui: { Autocomplete, TextField },
});
