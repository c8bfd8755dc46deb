// `webmcp-lab/playwright`: the lab's meter, for tests of your own app.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { loadPageScript } from './page-script.ts';
import { createPlaceFinder } from './places.ts';
import { createProblemList } from './problems.ts';
import { createNumbering, createRecording } from './recording.ts';
import type { ListedTool, Note, ToolWatcher, WatchablePage, WatchOptions } from './types.ts';

export type { ListedTool, Problem, ToolCounts, ToolEvent, ToolHistory, ToolWatcher, WatchOptions } from './types.ts';

const BINDING = '__webmcpLabSend';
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
    for (const note of JSON.parse(json) as Note[]) {
      if (note.type === 'context') {
        numbering.nextContext();
        // A reload may bring new code under an old URL.
        findPlace = createPlaceFinder(page.request);
      } else if (note.type === 'finding') problems.add(note, findPlace(note.stack));
      else recording.append(numbering.renumber(note));
    }
  });
  const setup = JSON.stringify({ shim, binding: BINDING, handle: HANDLE });
  await page.addInitScript(`(() => {\n${await loadPageScript()}\ninPage.watch(${setup});\n})()`);

  async function settle() {
    const settling = page
      .evaluate(`window.${HANDLE}?.settle() ?? (location.protocol.startsWith('http') && 'unwatched')`)
      // A page that has closed or is navigating has nothing more to tell.
      .catch(() => {});
    if ((await Promise.race([settling, delay(PATIENCE_MS, undefined, { ref: false })])) === 'unwatched') {
      throw new Error('The page loaded before watchTools(page). Await that before page.goto, or reload the page.');
    }
  }

  async function list() {
    await settle();
    return (await page.evaluate(`window.${HANDLE}?.list() ?? []`)) as ListedTool[];
  }

  async function call(name: string, input: object = {}) {
    if (typeof input !== 'object' || !input) throw new TypeError(`The input for "${name}" must be an object.`);
    const expression = `window.${HANDLE}?.call(...${JSON.stringify([name, JSON.stringify(input)])})`;
    /** Trying again could run the tool twice. */
    function explainNavigation(cause: Error) {
      if (!cause.message.includes('context was destroyed')) throw cause;
      throw new Error(`The page navigated before "${name}" answered. The tool may have run.`, { cause });
    }
    await settle();
    const deadline = performance.now() + PATIENCE_MS;
    do {
      const outcome = (await page.evaluate(expression).catch(explainNavigation)) as
        | { output?: string; failure?: string }
        | undefined;
      if (outcome?.failure) throw new Error(`The call to "${name}" failed. The agent gets: ${outcome.failure}`);
      if (outcome) return JSON.parse(outcome.output as string);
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
