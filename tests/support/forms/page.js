// What a test loads into a page, or bundles for jsdom.
import { installFormTools } from '../../../shim/index.js';
import { chooseRuntime } from '../shim/page.js';
import { PROBES } from './probes.js';
import { startFormRecording } from './recorder.js';

/** For `'shim'`, takes native WebMCP away and installs ours. */
export function startOn(runtime) {
  if (runtime === 'native') return startFormRecording(':tool-form-active, :tool-submit-active');
  chooseRuntime(runtime);
  delete SubmitEvent.prototype.agentInvoked;
  delete SubmitEvent.prototype.respondWith;
  installFormTools();
  return startFormRecording('[data-tool-form-active], [data-tool-submit-active]');
}

export async function runProbe({ group, name, runtime }) {
  const recorder = await startOn(runtime);
  await PROBES[group][name](recorder);
  await recorder.settle();
  return recorder.trace;
}

/** Mounts each form, lists it, calls it with each input, and lists it again after each edit. */
export async function runForms({ cases, runtime }) {
  const { mountAnswering, change, attempt, call, noteValues, noteFormEvents, trace } = await startOn(runtime);
  noteFormEvents();
  const traces = [];
  for (const { html, inputs, edits } of cases) {
    await mountAnswering(html);
    await change('mounted', () => {});
    for (const input of inputs) {
      await attempt(JSON.stringify(input), () => call('f', input));
      await change('called', noteValues);
    }
    for (const { index, attribute, value } of edits) {
      const elements = document.querySelectorAll('input, select, textarea, fieldset');
      const element = elements[index % elements.length];
      await change(`${index} ${attribute}`, () =>
        attribute ? element?.setAttribute(attribute, value) : element?.remove(),
      );
    }
    traces.push(trace.notes.splice(0));
  }
  return traces;
}
