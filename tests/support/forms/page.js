// What a test loads into a page, or bundles for jsdom.
import { installFormTools } from '../../../shim/index.js';
import { chooseRuntime } from '../shim/page.js';
import { PROBES } from './probes.js';
import { startFormRecording } from './recorder.js';

const ACTIVE = {
  native: ':tool-form-active, :tool-submit-active',
  shim: '[data-tool-form-active], [data-tool-submit-active]',
};

/** For `'shim'`, takes native WebMCP away and installs ours. */
export function startOn(runtime) {
  if (runtime === 'shim') {
    chooseRuntime(runtime);
    delete SubmitEvent.prototype.agentInvoked;
    delete SubmitEvent.prototype.respondWith;
    installFormTools();
  }
  return startFormRecording(ACTIVE[runtime]);
}

/** Gives a group's traces by name. Its probes share a document, since emptying that removes their tools. */
export async function runProbes({ group, runtime }) {
  const traces = {};
  let recorder = await startOn(runtime);
  for (const [name, probe] of Object.entries(PROBES[group])) {
    await probe(recorder);
    await recorder.settle();
    traces[name] = structuredClone(recorder.trace);
    await recorder.mount('');
    const left = await recorder.names();
    if (left.length > 0) throw new Error(`The probe "${name}" has left ${left} registered.`);
    recorder.stop();
    recorder = await startFormRecording(ACTIVE[runtime]);
  }
  return traces;
}

/** Mounts each form, lists it, calls it with each input, and lists it again after each edit. */
export async function runForms({ cases, runtime }) {
  const { mountAnswering, change, attempt, call, noteValues, noteFormEvents, trace } = await startOn(runtime);
  noteFormEvents();
  const traces = [];
  for (const { html, inputs, edits } of cases) {
    await mountAnswering(html);
    await change('mounted', () => {});
    await change('called', async () => {
      for (const input of inputs) {
        await attempt(JSON.stringify(input), () => call('f', input));
        noteValues();
      }
    });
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
