// `webmcp-lab/playwright`: the lab's meter, for tests of your own app.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { loadPageScript } from './page-script.ts';
import { createPlaceFinder } from './places.ts';
import { createProblemList } from './problems.ts';
import { createNumbering, createRecording } from './recording.ts';
import type { CallOutcome, ListedTool, Note, ToolWatcher, WatchablePage, WatchOptions } from './types.ts';

export type { ListedTool, Problem, ToolCounts, ToolEvent, ToolHistory, ToolWatcher, WatchOptions } from './types.ts';

/** The name on `window` of the function through which the page sends notes to Node. */
const BINDING = '__webmcpLabSend';
/** The name on `window` of the object whose methods Node calls. */
const HANDLE = '__webmcpLab';
/** How long to wait for a tool to appear, or for a page that keeps registering to stop. */
const PATIENCE_MS = 5000;
const POLL_MS = 50;

const watchedPages = new WeakSet<WatchablePage>();

/** Meters the WebMCP tools of whatever `page` loads from now on. Call it before `page.goto`. */
export async function watchTools(page: WatchablePage, options: WatchOptions = {}): Promise<ToolWatcher> {
  if (typeof page?.addInitScript !== 'function' || typeof page.evaluate !== 'function') {
    throw new TypeError('watchTools takes a Playwright page.');
  }
  if (watchedPages.has(page)) throw new Error('This page is watched already. To start afresh, call reset().');
  watchedPages.add(page);

  const { shim = true, onProblem } = options;
  const numbering = createNumbering();
  let recording = createRecording();
  let problems = createProblemList(onProblem);
  let findPlace = createPlaceFinder(page.request);

  await page.exposeFunction(BINDING, (json) => {
    const notes: Note[] = JSON.parse(json);
    for (const note of notes) {
      if (note.type === 'context') {
        numbering.nextContext();
        // A reload may serve new code at the same URL, so the cached source maps are dropped.
        findPlace = createPlaceFinder(page.request);
      } else if (note.type === 'finding') problems.add(note, findPlace(note.stack));
      else recording.append(numbering.renumber(note));
    }
  });
  const setup = JSON.stringify({ shim, binding: BINDING, handle: HANDLE });
  await page.addInitScript(`(() => {\n${await loadPageScript()}\ninPage.watch(${setup});\n})()`);

  /** Types can't cross from the page to Node, so the caller states what `page/main.js` returns. */
  const evaluate = <Result>(expression: string) => page.evaluate(expression) as Promise<Result>;

  async function settle() {
    const settling = page
      .evaluate(`window.${HANDLE}?.settle() ?? (location.protocol.startsWith('http') && 'unwatched')`)
      // This fails if the page has closed or is navigating. Then there is nothing left to wait for.
      .catch(() => {});
    if ((await Promise.race([settling, delay(PATIENCE_MS, undefined, { ref: false })])) === 'unwatched') {
      throw new Error('The page loaded before watchTools(page). Await that before page.goto, or reload the page.');
    }
  }

  async function list(): Promise<ListedTool[]> {
    await settle();
    return evaluate(`window.${HANDLE}?.list() ?? []`);
  }

  async function call(name: string, input: object = {}) {
    if (typeof input !== 'object' || !input) throw new TypeError(`The input for "${name}" must be an object.`);
    const expression = `window.${HANDLE}?.call(...${JSON.stringify([name, JSON.stringify(input)])})`;
    /** A call that a navigation interrupted isn't retried, because the tool could run twice. */
    function explainNavigation(cause: Error): never {
      if (!cause.message.includes('context was destroyed')) throw cause;
      throw new Error(`The page navigated before "${name}" answered. The tool may have run.`, { cause });
    }
    await settle();
    const deadline = performance.now() + PATIENCE_MS;
    do {
      const outcome = await evaluate<CallOutcome | undefined>(expression).catch(explainNavigation);
      if (outcome && 'output' in outcome) return JSON.parse(outcome.output);
      if (outcome) throw new Error(`The call to "${name}" failed. The agent gets: ${outcome.failure}`);
    } while (await delay(POLL_MS, performance.now() < deadline));
    const names = (await list()).map((tool) => tool.name);
    throw new Error(`The page has no tool "${name}". It offers ${names.join(', ') || 'none'}.`);
  }

  return {
    list,
    call,
    counts: () => settle().then(() => recording.counts()),
    history: () => settle().then(() => recording.history()),
    problems: () => settle().then(() => problems.all()),
    async reset() {
      await settle();
      recording = createRecording();
      problems = createProblemList(onProblem);
    },
    async saveRun(path, title = 'watchTools') {
      await settle();
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, recording.serialize(title));
    },
  };
}
