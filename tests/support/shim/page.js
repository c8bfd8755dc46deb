// What a test loads into a page, or bundles for jsdom.
import { installShim } from '../../../webmcp-shim.js';
import { PROBES } from './probes.js';
import { startRecording } from './recorder.js';
import { playSequence } from './sequence.js';

/** For `'shim'`, takes native WebMCP away and installs the shim. */
export function chooseRuntime(runtime) {
  if (runtime !== 'shim') return;
  delete Document.prototype.modelContext;
  for (const name of ['ModelContext', 'ToolActivatedEvent', 'ToolCancelEvent']) delete window[name];
  installShim();
}

export async function runProbe({ group, name, runtime }) {
  chooseRuntime(runtime);
  const recorder = await startRecording();
  await PROBES[group][name](recorder);
  await recorder.settle();
  return recorder.trace;
}

export async function runSequence({ bursts, runtime }) {
  chooseRuntime(runtime);
  return playSequence(await startRecording(), bursts);
}
