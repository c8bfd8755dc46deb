// Judges a page's tools for staleness, and merges the results of all the scans of a visit.
// docs/stale.md has the method.
import { setTimeout as delay } from 'node:timers/promises';
import { attach, type Judgement, type ReadOptions, type Session } from './devtools.ts';
import { HANDLE } from './names.js';
import { unjudged, type Verdict } from './verdicts.ts';

/** What the judge needs of a Playwright page. */
export interface JudgeablePage {
  context(): { newCDPSession(page: never): Promise<unknown> };
  evaluate(expression: string): Promise<unknown>;
}

/** A handler may be one commit behind while an update spreads, so it must still be stale this much later. */
const CONFIRM_MS = 100;
/** An effect that has run again gets this long to replace its tool, as after a request or a debounce. */
const RENEW_MS = 1000;
const ATTEMPTS = 6;
/** What the protocol says when the document that was being read has gone. */
const PAGE_GONE = /^(?!Reading closures).*(closed|crashed|context|find object|navigated|Invalid remote object)/is;

const isStale = ({ verdict }: Judgement) => verdict.verdict === 'stale';
const isUnsettled = ({ verdict }: Judgement) => verdict.verdict === 'unjudged' && verdict.reason === 'unsettled';

/** Only Chromium has the DevTools protocol. In another browser, the tools can only be listed. */
async function listUnjudged(page: JudgeablePage): Promise<Judgement[]> {
  const tools = (await page.evaluate(`window.${HANDLE}?.takeCases().map(({ tool }) => tool) ?? []`)) as string[];
  return tools.map((tool) => ({
    tool,
    registration: 0,
    editedAt: 0,
    state: 'live',
    verdict: unjudged(tool, 'no-devtools'),
  }));
}

/** Call it before the page loads. The page must run `watchClosures`. `onVerdict` gets each new or changed verdict. */
export async function startJudge(page: JudgeablePage, options: ReadOptions & { onVerdict(verdict: Verdict): void }) {
  const known = new Map<string, Judgement>();
  let scanning: Promise<unknown> = Promise.resolve();
  /** The latest read. It resolves to the tools that it has left open, or to nothing if it failed. */
  let reading: Promise<Judgement[] | undefined> = Promise.resolve(undefined);

  /** The latest verdict counts, except that a tool stays stale until the code is edited. */
  function isDecided({ tool, editedAt }: Judgement) {
    const earlier = known.get(tool);
    return earlier && isStale(earlier) && editedAt <= earlier.editedAt;
  }

  function record(found: Judgement, isSure = true) {
    if (isDecided(found)) return;
    const verdict = isSure ? found.verdict : unjudged(found.tool, 'unsettled');
    if (JSON.stringify(known.get(found.tool)?.verdict) !== JSON.stringify(verdict)) options.onVerdict(verdict);
    known.set(found.tool, { ...found, verdict });
  }

  const session = await page
    .context()
    .newCDPSession(page as never)
    .catch(() => undefined);
  const read = session ? await attach(session as Session, options, scanBeforeLeaving) : () => listUnjudged(page);

  /**
   * Records the verdicts that are final. Returns the stale and unsettled tools that a second read has to confirm.
   * A repeat costs nothing if the page hasn't changed, since it would find the same.
   */
  function readOnce({ isRepeat }: { isRepeat: boolean }) {
    const work = reading.then(async (earlier) => {
      const judgements = await read(isRepeat && Boolean(earlier?.every(isStale))).catch((error: Error) => {
        if (PAGE_GONE.test(error.message)) return [];
        throw error;
      });
      const open: Judgement[] = [];
      for (const found of judgements ?? earlier ?? []) {
        if (found.state !== 'gone' && (isStale(found) || isUnsettled(found))) open.push(found);
        else record(found);
      }
      return open.filter((found) => !isDecided(found));
    });
    reading = work.catch(() => undefined);
    return work;
  }

  /** The page is paused, so there is no later read to confirm anything. */
  async function scanBeforeLeaving() {
    for (const found of await readOnce({ isRepeat: true }).catch(() => [])) record(found, found.state === 'live');
  }

  async function scanAndConfirm() {
    let suspects: Judgement[] = [];
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const open = await readOnce({ isRepeat: attempt > 0 });
      const wasSuspected = ({ tool, registration, state }: Judgement) =>
        suspects.some((each) => each.tool === tool && each.registration === registration && each.state === state);
      for (const found of open) record(found, wasSuspected(found));
      if (open.every(isDecided)) return;
      suspects = open.filter((found) => isStale(found) && !isDecided(found));
      await delay(suspects.some(({ state }) => state === 'renewing') ? RENEW_MS : CONFIRM_MS);
    }
  }

  const verdicts = () => [...known.values()].map(({ verdict }) => verdict);

  return {
    /** Judges the tools that are there, and resolves to a verdict on every tool that has been registered so far. */
    scan() {
      const scanned = scanning.then(scanAndConfirm);
      scanning = scanned.catch(() => {});
      return scanned.then(verdicts);
    },
    verdicts,
    reset() {
      known.clear();
      reading = reading.then(() => undefined);
    },
  };
}
