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

/** Resolves when a probe has had ample time, and nothing more is on its way. */
const givenUp = ({ settle }) => new Promise((resolve) => setTimeout(resolve, 500)).then(settle).then(settle);

/** With `mayFail`, a probe that throws or never ends leaves a note. The probes were written for Chromium 156. */
export async function runProbe({ group, name, runtime, chrome, mayFail }) {
  chooseRuntime(runtime, chrome);
  const recorder = await startRecording();
  const probe = async () => PROBES[group][name](recorder);
  if (mayFail)
    await recorder.attempt('the probe', () => Promise.race([probe(), givenUp(recorder).then(() => 'no end')]));
  else await probe();
  await recorder.settle();
  return recorder.trace;
}

export async function runSequence({ bursts, runtime }) {
  chooseRuntime(runtime);
  return playSequence(await startRecording(), bursts);
}
