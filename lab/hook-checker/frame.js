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
 * Performs a job, and resolves with the answer. Validate that, because the pasted code may have tampered with it.
 * @param {Job} job
 * @param {{ signal?: AbortSignal, onTrial(reply: unknown): void }} options Aborting the signal removes the frame.
 */
export async function runInSandbox(job, { signal, onTrial }) {
  sandboxModules ??= await gatherModules(ENTRY);
  signal?.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers();
  signal?.addEventListener('abort', reject);

  // This counts ticks instead of setting a deadline, so a pause of the whole page isn't blamed on the hook.
  let secondsLeft = SECONDS_TO_START;
  let silence = new Error('The sandbox did not start.');
  const watchdog = setInterval(() => --secondsLeft === 0 && reject(silence), 1000);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => {
    secondsLeft = SECONDS_OF_SILENCE;
    silence = new FaultError({ kind: 'hang', count: SECONDS_OF_SILENCE });
    if (data?.trial) onTrial(data.trial);
    else if (data !== 'alive') resolve(data);
  };

  const sandbox = Object.assign(createFrame(`<script>(${boot})()</script>`), { sandbox: 'allow-scripts' });
  sandbox.style = 'position: fixed; inset: 0';
  const message = { modules: sandboxModules, entry: ENTRY, job };
  sandbox.addEventListener('load', () => sandbox.contentWindow?.postMessage(message, '*', [port2]), { once: true });
  // A parent's policy decides where a frame may navigate, so the sandbox gets a parent frame that forbids it.
  const holder = Object.assign(createFrame(''), { className: 'sandboxes', ariaHidden: 'true', inert: true });
  holder.addEventListener('load', () => holder.contentDocument?.body.append(sandbox), { once: true });
  document.body.append(holder);

  return promise.finally(() => {
    clearInterval(watchdog);
    port1.close();
    holder.remove();
  });
}
