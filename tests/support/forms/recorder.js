// Runs in the page: the shim's recorder, with what a probe of forms needs besides.
import { startRecording } from '../shim/recorder.js';

const FORM_EVENTS = ['input', 'change', 'click', 'focusin', 'invalid', 'submit', 'reset'];

export const TOOL = 'toolname="f" tooldescription="A form"';
export const AUTO = `${TOOL} toolautosubmit`;

const nameOf = (element) => element?.id || element?.getAttribute?.('name') || element?.localName;

function stateOf(control) {
  if (control.localName === 'select') return [...control.selectedOptions].map(({ index }) => index);
  return /^(checkbox|radio)$/.test(control.type) ? control.checked : control.value;
}

/** @param activeSelector How this runtime selects a form, or a button, that waits for a person. */
export async function startFormRecording(activeSelector) {
  const recorder = await startRecording();
  const { note, settle, list } = recorder;
  const $ = (selector) => document.querySelector(selector);

  async function mount(html) {
    document.body.innerHTML = html;
    await settle();
    return $('form');
  }

  return {
    ...recorder,
    $,
    mount,
    /** Mounts a form whose handler answers an agent with `answer()`. */
    async mountAnswering(html, answer = () => 'done') {
      const form = await mount(html);
      form.addEventListener('submit', (event) => {
        event.preventDefault();
        if (event.agentInvoked) event.respondWith(answer(event));
      });
      return form;
    },
    /** Notes the schema of a form with these controls, as text, so that the order of its keys counts. */
    async noteSchema(controls) {
      await mount(`<form ${TOOL}>${controls}</form>`);
      note(`${controls} ${JSON.stringify((await list())[0]?.inputSchema)}`);
    },
    /** Does something to the page, and notes the events that it caused and the tools that it left. */
    async change(label, action) {
      const before = recorder.trace.events.length;
      await action();
      await settle();
      const tools = (await list()).map(({ name, title, description, inputSchema }) =>
        [name, title, description, JSON.stringify(inputSchema?.properties)].join(' '),
      );
      note(`${label}: ${recorder.trace.events.length - before} events, ${tools.join(' | ')}`);
    },
    noteValues: () => note('values', [...document.querySelectorAll('input, select, textarea')].map(stateOf)),
    noteActive: () => note('active', [...document.querySelectorAll(activeSelector)].map(nameOf)),
    noteFormEvents() {
      for (const type of FORM_EVENTS) {
        const listener = ({ target, constructor: { name }, bubbles, composed, agentInvoked, submitter }) =>
          note(`${type} ${nameOf(target)} ${name}`, bubbles, composed, agentInvoked, nameOf(submitter));
        document.addEventListener(type, listener, { capture: true, signal: recorder.signal });
      }
      recorder.onEvents(({ type }) => type === 'toolchange' || note(type));
    },
  };
}
