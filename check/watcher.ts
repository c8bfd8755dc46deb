import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Freshness } from '../meter/stale/types.ts';
import { createObservations, type Listeners } from './observations.ts';
import { linkToPage } from './page-link.ts';
import { formatUnjudged } from './report.ts';
import { blindSpots, toFreshnessReport } from './stale.ts';
import type { CallOutcome, ListedTool, ToolWatcher, WatchablePage, WatchOptions } from './types.ts';

/** How long a call waits for its tool to appear. */
const PATIENCE_MS = 5000;
const POLL_MS = 50;

export type Watching = Awaited<ReturnType<typeof startWatching>>;

/** `tools` is what `watchTools` returns. The command also reads `seen`, which answers even after a crash. */
export async function startWatching(page: WatchablePage, { shim = true, ...listeners }: WatchOptions & Listeners) {
  const seen = createObservations(page.request, listeners);
  const link = await linkToPage(page, shim, seen.take);
  const { settle } = link;

  async function list() {
    await settle();
    return (await link.invoke<ListedTool[]>('list')) ?? [];
  }

  async function call(name: string, input: object = {}) {
    if (typeof input !== 'object' || !input) throw new TypeError(`The input for "${name}" must be an object.`);
    /** A call that a navigation interrupted isn't retried, because the tool could run twice. */
    function explainNavigation(cause: Error): never {
      if (!cause.message.includes('context was destroyed')) throw cause;
      throw new Error(`The page navigated before "${name}" answered. The tool may have run.`, { cause });
    }
    await settle();
    const deadline = performance.now() + PATIENCE_MS;
    do {
      const outcome = await link.invoke<CallOutcome>('call', name, JSON.stringify(input)).catch(explainNavigation);
      if (outcome && 'output' in outcome) return JSON.parse(outcome.output);
      if (outcome) throw new Error(`The call to "${name}" failed. The agent gets: ${outcome.failure}`);
    } while (await delay(POLL_MS, performance.now() < deadline));
    const names = (await list()).map((tool) => tool.name);
    throw new Error(`The page has no tool "${name}". It offers ${names.join(', ') || 'none'}.`);
  }

  async function freshness() {
    await settle();
    return toFreshnessReport(page.request, (await link.invoke<Freshness[]>('lookForStale')) ?? []);
  }

  const warnings = new Set<string>();
  async function findStale() {
    const report = await freshness();
    const blind = blindSpots(report);
    if (blind.length > 0) return blind;
    // The list holds only what is wrong, so that a test can expect it to be empty. The rest mustn't pass in silence.
    for (const warning of report.unjudged.map(formatUnjudged)) {
      if (!warnings.has(warning)) console.warn(warning);
      warnings.add(warning);
    }
    return report.stale;
  }

  const tools: ToolWatcher = {
    list,
    call,
    counts: () => settle().then(seen.counts),
    history: () => settle().then(seen.history),
    problems: () => settle().then(seen.problems),
    advice: () => settle().then(seen.advice),
    freshness,
    findStale,
    reset: () => settle().then(seen.reset),
    async saveRun(path, title = 'watchTools') {
      try {
        await settle();
      } finally {
        // The run is most wanted after a crash or a hang, so it is saved even then.
        await mkdir(dirname(path), { recursive: true });
        await writeFile(path, seen.serialize(title));
      }
    },
  };
  return { tools, seen, link };
}
