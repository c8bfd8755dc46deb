// Runs in the page: a React root, a counted `modelContext` and a few parts of forms, for the tests of `useFormTool`.
import * as React from 'react';
import { createPortal, flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import * as hookForm from 'react-hook-form';
import { attachFormTools, installFormTools } from '../../../forms/index.js';
import * as toolkit from '../../../toolkit/index.js';
import { createModelContext } from '../../../webmcp-shim.js';

const h = React.createElement;
const getContext = () => globalThis.modelContext ?? document.modelContext;

/** The tool `book`, with its children as fields. By default it submits itself and answers with its data. */
function Form({ children, formProps, ...options }) {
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

/** Resolves after every `toolchange` so far, because a context's replies come in the order of its events. */
async function settle() {
  await new Promise((resolve) => setTimeout(resolve, 20));
  await getContext()?.getTools();
}

const root = createRoot(document.body.appendChild(document.createElement('div')));

Object.assign(globalThis, toolkit, {
  ...{ React, h, flushSync, createPortal, hookForm, createModelContext, attachFormTools, installFormTools },
  ...{ Form, settle },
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
