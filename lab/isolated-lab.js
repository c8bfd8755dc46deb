/** @import { Lab } from './lab.js' */
/** @import { ParamChanges } from './url.js' */
import { hrefWith } from './url.js';

const LOAD_TIMEOUT_MS = 60_000;

/**
 * Opens a lab without panels in a hidden iframe, so that it has a store, a meter and a shim of its own. It mounts the
 * app at its first `restart`.
 * @param {ParamChanges} [params]
 * @returns {Promise<Lab & { close(): void }>}
 */
export function openIsolatedLab(params) {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true });
  frame.src = hrefWith({ isolated: '1', ...params });
  document.body.append(frame);
  return new Promise((resolve, reject) => {
    frame.addEventListener('lab-ready', (event) => resolve({ ...Object(event).detail, close: () => frame.remove() }));
    setTimeout(() => reject(new Error(`${frame.src} did not start`)), LOAD_TIMEOUT_MS);
  });
}
