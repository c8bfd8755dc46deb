// The methods of `watchTools`.
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { maskUrlPasswords } from '../meter/describe.js';
import { countJudged, toFreshnessReport, toStaleTool } from './freshness.ts';
import { createObservations, type Listeners } from './observations.ts';
import type { CallOutcome } from './page/messages.ts';
import { linkToPage } from './page-link.ts';
import { writePrivately } from './recording.ts';
import { formatUnjudged } from './report.ts';
import { startJudge } from './stale/judge.ts';
import { DEFAULT_TIMEOUTS } from './timeouts.ts';
import type { ListedTool, Prompt, ToolWatcher, WatchablePage, WatchOptions } from './types.ts';

export type Watching = Awaited<ReturnType<typeof startWatching>>;

interface Settings extends WatchOptions, Listeners {
  responseMs?: number;
}

/**
 * `tools` is what `watchTools` returns. The command also reads `seen` and `verdicts`, which answer even after a crash.
 */
export async function startWatching(page: WatchablePage, settings: Settings) {
  const { shim = true, recordValues = false, responseMs = DEFAULT_TIMEOUTS.response, onProblem } = settings;
  const seen = createObservations(page.request, settings);
  const link = await linkToPage(page, {
    setup: { shim, recordValues },
    responseMs,
    judgeStaleness: freshness,
    onNote: seen.take,
  });
  const { settle } = link;
  const judge = await startJudge(page, {
    recordValues,
    locate: seen.locate,
    onVerdict: (verdict) => verdict.verdict === 'stale' && onProblem?.(toStaleTool(verdict)),
  });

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
    async function explainAbsence(cause: Error) {
      const names = await list().then(
        (tools) => ` It offers ${tools.map((tool) => tool.name).join(', ') || 'none'}.`,
        () => '',
      );
      throw new Error(`The page has no tool "${name}".${names}`, { cause });
    }
    await settle();
    for (;;) {
      const outcome = await link.invoke<CallOutcome>('call', name, JSON.stringify(input)).catch(explainNavigation);
      if (outcome && 'output' in outcome) return JSON.parse(outcome.output);
      if (outcome)
        throw new Error(`The call to "${name}" failed. The agent gets: ${maskUrlPasswords(outcome.failure)}`);
      await link.waitUntil('wasListed', name).catch(explainAbsence);
    }
  }

  async function answerPrompt(answer: 'approve' | 'deny') {
    await settle();
    const json = await link.waitUntil<string>('answerPrompt', answer).catch((cause) => {
      const advice = `Start the call first, and await it after ${answer}(). Only the toolkit's prompts can be answered.`;
      throw new Error(`No call asked for approval. ${advice}`, { cause });
    });
    return JSON.parse(json) as Prompt;
  }

  async function freshness() {
    await settle();
    const report = await toFreshnessReport(await judge.scan(), seen);
    // The panel shows what every scan finds, whoever asked for it.
    link.invoke('showStaleness', report).catch(() => {});
    return report;
  }

  const warnings = new Set<string>();
  async function findStale() {
    const report = await freshness();
    // A test expects this list to be empty. If no tool could be judged, that would be a pass without evidence.
    if (countJudged(report) === 0) return report.unjudged;
    for (const warning of formatUnjudged(report.unjudged)) {
      if (!warnings.has(warning)) console.warn(warning);
      warnings.add(warning);
    }
    return report.stale;
  }

  const tools: ToolWatcher = {
    list,
    call,
    approve: () => answerPrompt('approve'),
    deny: () => answerPrompt('deny'),
    counts: () => settle().then(seen.counts),
    history: () => settle().then(seen.history),
    problems: () => freshness().then(async ({ stale }) => [...(await seen.problems()), ...stale]),
    advice: () => settle().then(seen.advice),
    freshness,
    findStale,
    async reset() {
      await settle();
      seen.reset();
      judge.reset();
    },
    async saveRun(path, title = 'watchTools') {
      try {
        await settle();
      } finally {
        // The run is most wanted after a crash or a hang, so it is saved even then.
        await mkdir(dirname(path), { recursive: true });
        await writePrivately(path, seen.serialize(title, recordValues));
      }
    },
  };
  return { tools, seen, link, verdicts: () => toFreshnessReport(judge.verdicts(), seen) };
}
