// What a test loads into a page, or bundles for jsdom.
import { installShim } from '../../../webmcp-shim.js';
import { PROBES } from './probes.js';
import { startRecording } from './recorder.js';
import { playSequence } from './sequence.js';

/** Takes the window's WebMCP away, and installs a new shim, as that version of Chrome, or a new polyfill. */
export function chooseRuntime(runtime, chrome) {
  if (runtime === 'native') return;
  delete Document.prototype.modelContext;
  for (const name of ['ModelContext', 'Tool', 'ToolActivatedEvent', 'ToolCancelEvent']) delete window[name];
  if (runtime === 'polyfill') runPolyfill();
  else installShim({ chrome });
}

/** Resolves when the probe has been silent for a good while, and nothing more is on its way. */
async function givenUp({ trace, signal, settle }) {
  let before;
  while (before !== trace.notes.length + trace.events.length) {
    before = trace.notes.length + trace.events.length;
    await new Promise((resolve) => setTimeout(resolve, 500));
    if (signal.aborted) return;
  }
  await settle();
  await settle();
}

/** With `mayFail`, a probe that throws or never ends leaves a note. The probes were written for Chromium 156. */
export async function runProbe({ group, name, runtime, chrome, mayFail }) {
  chooseRuntime(runtime, chrome);
  const recorder = await startRecording();
  const probe = async () => PROBES[group][name](recorder);
  if (mayFail)
    await recorder.attempt('the probe', () => Promise.race([probe(), givenUp(recorder).then(() => 'no end')]));
  else await probe();
  await recorder.settle();
  const trace = JSON.parse(JSON.stringify(recorder.trace));
  recorder.stop();
  document.body.replaceChildren();
  return trace;
}

/** A script's `modelContext` can be replaced, so its probes can share a window. */
export async function runProbes(settingsList) {
  const traces = [];
  for (const settings of settingsList) traces.push(await runProbe(settings));
  return traces;
}

/** A sequence withdraws its tools at its end, so all can share a window. */
export async function runSequences({ sequences, runtime }) {
  chooseRuntime(runtime);
  const runs = [];
  for (const bursts of sequences) {
    const recorder = await startRecording();
    runs.push(await playSequence(recorder, bursts));
    recorder.stop();
  }
  return runs;
}
