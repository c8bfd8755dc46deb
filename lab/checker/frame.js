// Runs one job in a fresh sandbox, and removes it when it answers or falls silent.
/** @import { Job } from './protocol.js' */
import { gatherModules } from './modules.js';
import { FaultError } from './protocol.js';

const ENTRY = import.meta.resolve('./sandbox/main.js');
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:";
const SECONDS_TO_START = 30;
const SECONDS_OF_SILENCE = 5;

/** @type {Record<string, string> | undefined} */
let modules;

/** The sandbox's first script. It travels as text, so it can use nothing else in this file. */
function boot() {
  /** @param {MessageEvent<{ modules: Record<string, string>, entry: string, job: Job }>} message */
  async function start({ data, ports }) {
    const blobs = Object.entries(data.modules).map(([url, source]) => [
      url,
      URL.createObjectURL(new Blob([source], { type: 'text/javascript' })),
    ]);
    const textContent = JSON.stringify({ imports: Object.fromEntries(blobs) });
    document.head.append(Object.assign(document.createElement('script'), { type: 'importmap', textContent }));
    (await import(data.entry)).run(data.job, ports[0]);
  }
  addEventListener('message', start, { once: true });
}

/** @param {HTMLIFrameElement} frame @param {string} content @param {HTMLElement | undefined} parent */
function open(frame, content, parent) {
  frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${content}`;
  parent?.append(frame);
  return new Promise((resolve) => frame.addEventListener('load', resolve));
}

/**
 * @param {Job} job
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>} The sandbox's answer, which the pasted code may have tampered with.
 */
export async function runInSandbox(job, signal) {
  modules ??= await gatherModules(ENTRY);
  signal.throwIfAborted();

  // Where a frame may navigate is up to its parent's policy, so the sandbox gets a parent with the same one.
  const holder = Object.assign(document.createElement('iframe'), {
    className: 'sandbox',
    ariaHidden: 'true',
    inert: true,
  });
  const sandbox = document.createElement('iframe');
  sandbox.sandbox = 'allow-scripts';
  const { port1, port2 } = new MessageChannel();
  let watchdog;

  async function start() {
    await open(holder, '<body style="margin: 0">', document.body);
    await open(sandbox, `<script>(${boot})()</script>`, holder.contentDocument?.body);
    sandbox.contentWindow?.postMessage({ modules, entry: ENTRY, job }, '*', [port2]);
  }

  try {
    return await new Promise((resolve, reject) => {
      // Ticks and not a deadline: a page that was itself held up must not blame the hook.
      let secondsLeft = SECONDS_TO_START;
      /** @type {Error} */
      let silence = new Error('The sandbox did not start.');
      watchdog = setInterval(() => {
        if (signal.aborted) reject(signal.reason);
        else if (--secondsLeft < 0) reject(silence);
      }, 1000);
      port1.onmessage = ({ data }) => {
        if (data !== 'alive') return resolve(data);
        secondsLeft = SECONDS_OF_SILENCE;
        silence = new FaultError({ kind: 'hang', count: SECONDS_OF_SILENCE });
      };
      start().catch(reject);
    });
  } finally {
    clearInterval(watchdog);
    port1.close();
    holder.remove();
  }
}
