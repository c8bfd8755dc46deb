// What a test loads into a page, or bundles for jsdom.
import { installShim } from '../../../webmcp-shim.js';
import { PROBES } from './probes.js';
import { startRecording } from './recorder.js';
import { playSequence } from './sequence.js';

/** For `'shim'`, takes native WebMCP away and installs the shim, as that version of Chrome. */
export function chooseRuntime(runtime, chrome) {
  if (runtime !== 'shim') return;
  delete Document.prototype.modelContext;
  for (const name of ['ModelContext', 'Tool', 'ToolActivatedEvent', 'ToolCancelEvent']) delete window[name];
  installShim({ chrome });
}

export async function runProbe({ group, name, runtime, chrome }) {
  chooseRuntime(runtime, chrome);
  const recorder = await startRecording();
  await PROBES[group][name](recorder);
  await recorder.settle();
  return recorder.trace;
}

export async function runSequence({ bursts, runtime }) {
  chooseRuntime(runtime);
  return playSequence(await startRecording(), bursts);
}
