// Most visits never meet an agent, so the code that runs calls is downloaded when the first call arrives.
import { messageOf, ToolError } from './errors.js';
import { waitAtMost } from './waiting.js';

const MAX_DOWNLOAD_MS = 20_000;

/** @type {Promise<typeof import('./calls/index.js')> | undefined} */
let download;

async function startDownload() {
  const imported = import('./calls/index.js');
  if (await waitAtMost(imported, MAX_DOWNLOAD_MS)) return imported;
  throw new Error('The download stalled.');
}

/**
 * Calls that wait for the download go on in the order of their arrival. After a failure, the next call tries again.
 * @param {string} name The tool that is being called.
 */
export function loadCalls(name) {
  download ??= startDownload();
  return download.catch((cause) => {
    download = undefined;
    const message = `The page could not load its code for calls, so "${name}" did not run. Try again. ${messageOf(cause)}`;
    throw new ToolError('failed', name, message, cause);
  });
}
