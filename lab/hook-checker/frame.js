// Runs each job in a fresh sandbox, which is removed when it answers or falls silent.
/** @import { Job } from './protocol.js' */
import { init, parse } from 'es-module-lexer';
import { FaultError } from './protocol.js';

const ENTRY = import.meta.resolve('./sandbox/main.js');
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:";
const SECONDS_TO_START = 30;
const SECONDS_OF_SILENCE = 5;

/** @type {Record<string, string> | undefined} */
let sandboxModules;

/**
 * Replaces the specifier of each static import and re-export.
 * @param {string} source
 * @param {(specifier: string) => string} replace
 */
export async function rewriteImports(source, replace) {
  await init();
  let rewritten = '';
  let position = 0;
  for (const found of parse(source)[0]) {
    if (found.type !== 'static' && found.type !== 'reexport-star') continue;
    rewritten += source.slice(position, found.start) + replace(found.specifier);
    position = found.end;
  }
  return rewritten + source.slice(position);
}

/**
 * Fetches a module and all that it imports, by URL, with each specifier rewritten to its URL. The sandbox can't make
 * requests, so it is handed these as text.
 * @param {string} entry
 * @returns {Promise<Record<string, string>>}
 */
async function gatherModules(entry) {
  /** @type {Record<string, string>} */
  const modules = {};

  /** @param {string} url */
  async function gather(url) {
    if (url in modules) return;
    modules[url] = '';
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${url}`);
    /** @type {string[]} */
    const imported = [];
    modules[url] = await rewriteImports(await response.text(), (specifier) => {
      const href = /^[./]/.test(specifier) ? new URL(specifier, response.url).href : import.meta.resolve(specifier);
      imported.push(href);
      return href;
    });
    await Promise.all(imported.map(gather));
  }

  await gather(entry);
  return modules;
}

/** The sandbox's first script. It is sent there as text, so it can't refer to anything else in this file. */
function boot() {
  /** @param {MessageEvent<{ modules: Record<string, string>, entry: string, job: Job }>} message */
  async function start({ data, ports }) {
    const blobs = Object.entries(data.modules).map(([url, source]) => [
      url,
      URL.createObjectURL(new Blob([source], { type: 'text/javascript' })),
    ]);
    const textContent = JSON.stringify({ imports: Object.fromEntries(blobs) });
    document.head.append(Object.assign(document.createElement('script'), { type: 'importmap', textContent }));
    (await import(data.entry)).perform(data.job, ports[0]);
  }
  addEventListener('message', start, { once: true });
}

/** @param {string} content */
function createFrame(content) {
  const srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${content}`;
  return Object.assign(document.createElement('iframe'), { srcdoc });
}

/**
 * Resolves with the sandbox's answer. Each "alive" message extends the wait, and a long silence rejects.
 * @param {MessagePort} port
 * @param {AbortSignal} [signal]
 */
async function awaitAnswer(port, signal) {
  let watchdog;
  try {
    return await new Promise((resolve, reject) => {
      // This counts ticks instead of setting a deadline, so a pause of the whole page isn't blamed on the hook.
      let secondsLeft = SECONDS_TO_START;
      let silence = new Error('The sandbox did not start.');
      watchdog = setInterval(() => {
        if (--secondsLeft === 0 || signal?.aborted) reject(silence);
      }, 1000);
      port.onmessage = ({ data }) => {
        if (data !== 'alive') return resolve(data);
        secondsLeft = SECONDS_OF_SILENCE;
        silence = new FaultError({ kind: 'hang', count: SECONDS_OF_SILENCE });
      };
    });
  } finally {
    clearInterval(watchdog);
    port.close();
  }
}

/**
 * Performs a job. Validate its answer, because the pasted code may have tampered with it.
 * @param {Job} job
 * @param {AbortSignal} [signal] Aborting it removes the frame.
 */
export async function runInSandbox(job, signal) {
  sandboxModules ??= await gatherModules(ENTRY);
  signal?.throwIfAborted();

  // A parent's policy decides where a frame may navigate, so the sandbox gets a parent frame that forbids it.
  const holder = Object.assign(createFrame(''), { className: 'sandboxes', ariaHidden: 'true', inert: true });
  signal?.addEventListener('abort', () => holder.remove());
  document.body.append(holder);
  await new Promise((resolve) => holder.addEventListener('load', resolve));

  const { port1, port2 } = new MessageChannel();
  const sandbox = createFrame(`<script>(${boot})()</script>`);
  sandbox.sandbox = 'allow-scripts';
  sandbox.style = 'position: fixed; inset: 0';
  const sendJob = () =>
    sandbox.contentWindow?.postMessage({ modules: sandboxModules, entry: ENTRY, job }, '*', [port2]);
  sandbox.addEventListener('load', sendJob, { once: true });
  holder.contentDocument?.body.append(sandbox);
  return awaitAnswer(port1, signal).finally(() => holder.remove());
}
