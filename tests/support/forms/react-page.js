// Runs in the page: a React root, a counted `modelContext` and a few parts of forms, for the tests of `useFormTool`.
import * as React from 'react';
import { createPortal, flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import * as hookForm from 'react-hook-form';
import { attachFormTools, installFormTools } from '../../../shim/index.js';
import * as toolkit from '../../../toolkit/index.js';
import { createModelContext } from '../../../webmcp-shim.js';

export const h = React.createElement;
const getContext = () => globalThis.modelContext ?? document.modelContext;

/** The tool `book`, with its children as fields. By default it submits itself and answers with its data. */
export function Form({ children, formProps, ...options }) {
  const props = toolkit.useFormTool({
    name: 'book',
    description: 'Books a seat.',
    autoSubmit: true,
    onSubmit: ({ formData }) => Object.fromEntries(formData),
    ...options,
  });
  return h(
    'form',
    { ...props, ...formProps },
    children,
    h('button', { type: 'submit' }, 'Book'),
    h('button', { type: 'reset' }, 'Clear'),
  );
}

const PAYMENT = { to: '', amount: '', bcc: '' };
const PAYMENT_SCHEMA = {
  type: 'object',
  properties: { to: { type: 'string' }, amount: { type: 'string' }, bcc: { type: 'string' } },
};

/**
 * The tool `book` as a payment, filled in one of three ways: through its `controls`, through `state` of its own, or
 * through React Hook Form. It adds what it saves to `saved`, and `load(record)` sets its values as an app does.
 */
function Payment({ way, first = PAYMENT, rewrite = (text) => text, save = (values) => values, children, ...options }) {
  const [state, setState] = React.useState(first);
  const form = hookForm.useForm({ defaultValues: first });
  const rewritten = (values) => ({ ...values, amount: rewrite(values.amount) });
  async function onValid(values) {
    const answer = await save(values);
    globalThis.saved.push(values);
    return answer;
  }
  const ways = {
    controls: { onSubmit: () => onValid(state) },
    state: {
      schema: PAYMENT_SCHEMA,
      fields: { get: () => state, set: (values) => setState(rewritten(values)) },
      onSubmit: () => onValid(state),
    },
    hookForm: { schema: PAYMENT_SCHEMA, ...toolkit.reactHookForm(form, onValid) },
  };
  globalThis.load = (record) => flushSync(() => (way === 'hookForm' ? form.reset(record) : setState(record)));
  const bind = (name) =>
    way === 'hookForm'
      ? form.register(name)
      : { name, value: state[name], onChange: ({ target }) => setState(rewritten({ ...state, [name]: target.value })) };
  const inputs = Object.keys(PAYMENT).map((name) => h('input', { key: name, 'aria-label': name, ...bind(name) }));
  return h(Form, { ...ways[way], ...options }, inputs, children);
}

/** Shows the prompts to the test, as `prompts`. */
function Prompts() {
  globalThis.prompts = toolkit.useConfirmationQueue();
}

/** Resolves after every `toolchange` so far, because a context's replies come in the order of its events. */
async function settle() {
  await new Promise((resolve) => setTimeout(resolve, 20));
  await getContext()?.getTools();
}

const { setTimeout: startTimer, clearTimeout: stopTimer } = globalThis;
/** After `pauseTime`, the present moment, and the timers that wait for `passTime`. */
let pausedAt;
const held = new Set();

globalThis.clearTimeout = (timer) => held.delete(timer) || stopTimer(timer);
globalThis.setTimeout = (run, ms, ...args) => {
  const isSecond = ms > 500 && ms <= 1000;
  // A call waits a second between its fill and its submit. Unless a test sets `keepsPause`, that second passes at once.
  if (isSecond && $('[data-tool-form-active]') && !globalThis.keepsPause) return startTimer(run, 0, ...args);
  // A call also gives a field a second to show its value, which one that sets `hasIgnoredChange` never will.
  if (isSecond && globalThis.hasIgnoredChange) {
    return startTimer(() => {
      globalThis.hasIgnoredChange = false;
      run(...args);
    }, 100);
  }
  if (pausedAt === undefined || !(ms >= 250)) return startTimer(run, ms, ...args);
  const timer = { at: pausedAt + ms, fire: () => run(...args) };
  held.add(timer);
  return timer;
};

/** Stops the clock, and holds back timers of 250 ms or more. Unlike `page.clock`, it leaves the page fit for reuse. */
function pauseTime() {
  pausedAt = Math.ceil(performance.now());
  performance.now = () => pausedAt;
}

async function passTime(ms) {
  const end = pausedAt + ms;
  const nextDue = () => [...held].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)[0];
  for (let timer = nextDue(); timer; timer = nextDue()) {
    held.delete(timer);
    pausedAt = timer.at;
    timer.fire();
    await settle();
  }
  pausedAt = end;
}

const root = createRoot(document.body.appendChild(document.createElement('div')));

Object.assign(globalThis, toolkit, {
  ...{ React, h, flushSync, createPortal, hookForm, createModelContext, attachFormTools, installFormTools },
  ...{ Form, Payment, Prompts, settle, pauseTime, passTime, saved: [] },
  /** What the form's text fields show. */
  shown: () => Object.fromEntries([...document.querySelectorAll('form input')].map(({ name, value }) => [name, value])),
  async until(isDone) {
    while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 5));
  },
  whenWaiting: () => until(() => $('[data-tool-form-active]')),
  $: (selector) => document.querySelector(selector),
  input: (name, props) => h('input', { name, key: name, ...props }),
  options: (...values) => values.map((value) => h('option', { key: value }, value)),
  render(tree) {
    flushSync(() => root.render(h(React.StrictMode, null, tree)));
    return settle();
  },
  /** Resolves to the number of `toolchange` events that the action caused. */
  async eventsOf(action) {
    let events = 0;
    const count = () => events++;
    getContext().addEventListener('toolchange', count);
    await action();
    await settle();
    getContext().removeEventListener('toolchange', count);
    return events;
  },
  list: () => toolkit.pageTools(getContext()).list(),
  /** Resolves to the answer, or to `{error}` for an `isError` result. */
  async call(values, options) {
    const answer = await toolkit.pageTools(getContext()).call('book', values, options);
    return answer?.isError ? { error: answer.content[0].text } : answer;
  },
});
