import { BUSY_MS } from './limits.js';
import { ToolError } from './tool-error.js';
import { failAfter } from './waiting.js';

/**
 * Returns a function that starts the download, and gives every caller the same promise, so that they go on in the
 * order of their arrival. After a failure, the next caller tries again.
 * @template Module
 * @param {string} what For the error.
 * @param {() => Promise<Module>} start
 * @returns {(name?: string) => Promise<Module>} It takes the name of the tool that is being called.
 */
export function createDownload(what, start) {
  /** @type {Promise<Module> | undefined} */
  let download;
  return (name) => {
    // Vite resolves a failed import to nothing, if the app has cancelled its `vite:preloadError`.
    download ??= failAfter(start(), BUSY_MS, 'The download stalled.').then((module) => module ?? Promise.reject(''));
    return download.catch((cause) => {
      download = undefined;
      const message = `The page could not load its ${what}, so "${name}" did not run. Try again. ${cause}`;
      throw new ToolError('failed', name, message, cause);
    });
  };
}
