/** @import { Lab } from './lab.js' */
/** @import { ParamChanges } from './url.js' */
import { hrefWith } from './url.js';

const LOAD_TIMEOUT_MS = 60_000;

/**
 * Opens the app alone in an iframe, so that it has a store, a meter and a shim of its own.
 * @param {HTMLElement} container
 * @param {ParamChanges} params
 * @returns {Promise<Lab>}
 */
export function openIsolatedLab(container, params) {
  const frame = document.createElement('iframe');
  frame.src = hrefWith({ isolated: '1', hook: null, strict: null, catch: null, described: null, ...params });
  frame.title = params.hook ?? 'WebMCP Lab';
  container.append(frame);
  return new Promise((resolve, reject) => {
    frame.addEventListener('lab-ready', () => {
      /** @type {(Window & { demo?: { lab: Lab } }) | null} */
      const frameWindow = frame.contentWindow;
      if (frameWindow?.demo) resolve(frameWindow.demo.lab);
    });
    setTimeout(() => reject(new Error(`${frame.src} did not start`)), LOAD_TIMEOUT_MS);
  });
}
