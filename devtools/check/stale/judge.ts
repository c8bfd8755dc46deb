// Judges a page's tools for staleness, and merges the results of all the scans of a visit.
// docs/stale.md has the method.
import { setTimeout as delay } from 'node:timers/promises';
import { attach, type Session } from './devtools.ts';
import { HANDLE } from './names.js';
import type { Conclusion, JudgeablePage, Judgement, JudgeOptions, Verdict } from './types.ts';
import { stale, unjudged } from './verdicts.ts';

type Found = Judgement<Conclusion>;

/** A handler may be one commit behind while an update spreads, so it must still be stale this much later. */
const CONFIRM_MS = 100;
/** An effect that has run again gets this long to replace its tool, as after a request or a debounce. */
const RENEW_MS = 1000;
const ATTEMPTS = 6;
/** What the protocol says when the document that was being read has gone. */
const PAGE_GONE = /closed|crashed|context|find object|navigated|Invalid remote object/i;

function toVerdict(found: Found): Verdict {
  const { tool, component } = found;
  const about = component ? { component } : {};
  if (found.verdict === 'fresh') return { tool, verdict: 'fresh', ...about };
  if (found.verdict === 'unjudged') return { ...unjudged(tool, found.reason, found), ...about };
  return { ...stale(tool, found.place ?? 'unknown', found), ...about };
}

/** Call it before the page loads. The page must run `watchClosures`. */
export async function startJudge(page: JudgeablePage, options: JudgeOptions) {
  const known = new Map<string, { verdict: Verdict; editedAt: number }>();
  let queue: Promise<unknown> = Promise.resolve();
  /** The read in progress. The page reports each withdrawn tool only once, so a navigation waits for this to finish. */
  let reading: Promise<unknown> = Promise.resolve();

  /** The latest verdict counts, except that a tool stays stale until the code is edited. */
  function record(found: Found) {
    const earlier = known.get(found.tool);
    const verdict = toVerdict(found);
    if (earlier?.verdict.verdict === 'stale' && found.editedAt <= earlier.editedAt) return;
    known.set(found.tool, { verdict, editedAt: found.editedAt });
    if (JSON.stringify(earlier?.verdict) !== JSON.stringify(verdict)) options.onVerdict?.(verdict);
  }
  const asUnsettled = (found: Found): Found => ({
    ...found,
    verdict: 'unjudged',
    reason: 'unsettled',
    place: undefined,
  });

  // Only Chromium has the protocol.
  const session = await page
    .context()
    .newCDPSession(page as never)
    .catch(() => undefined);
  const read = session ? await attach(session as Session, options, scanBeforeLeaving) : listWithoutReading;

  async function listWithoutReading(): Promise<Found[]> {
    const json = await page.evaluate(`window.${HANDLE}?.beginScan(false).withoutReading() ?? '[]'`);
    return JSON.parse(String(json));
  }

  /** Records the verdicts that are final. Returns the stale and unsettled tools that a second scan has to confirm. */
  async function readOnce() {
    const work = read().catch((error: Error) => {
      if (PAGE_GONE.test(error.message) && !error.message.startsWith('Reading closures')) return [];
      throw error;
    });
    reading = work.catch(() => {});
    const open: Found[] = [];
    for (const found of await work) {
      const isOpen = found.verdict === 'stale' || (found.verdict === 'unjudged' && found.reason === 'unsettled');
      if (isOpen && found.state !== 'gone') open.push(found);
      else record(found);
    }
    return open;
  }

  /** The page is paused, so there is no later scan to confirm anything. */
  async function scanBeforeLeaving() {
    await reading;
    for (const found of await readOnce().catch(() => [])) record(found.state === 'live' ? found : asUnsettled(found));
  }

  /** A tool that is known to be stale needs no second scan. */
  function isNews({ tool, verdict, editedAt }: Found) {
    const earlier = known.get(tool);
    return verdict !== 'stale' || earlier?.verdict.verdict !== 'stale' || earlier.editedAt < editedAt;
  }

  /** Changes with each commit and registration. A page that is navigating can't answer, and counts as changed. */
  const version = () => page.evaluate(`window.${HANDLE}?.version()`).catch(Symbol);

  async function scanAndConfirm() {
    let suspects: Found[] = [];
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const before = await version();
      const open = (await readOnce()).filter(isNews);
      const earlier = new Map(suspects.map((each) => [each.tool, each]));
      const isConfirmed = ({ tool, verdict, registration, state }: Found) =>
        verdict === 'stale' && earlier.get(tool)?.registration === registration && earlier.get(tool)?.state === state;
      for (const found of open) record(isConfirmed(found) ? found : asUnsettled(found));

      const rest = open.filter((found) => !isConfirmed(found));
      if (rest.length === 0) return;
      suspects = rest.filter(({ verdict }) => verdict === 'stale');
      await delay(suspects.some(({ state }) => state === 'renewing') ? RENEW_MS : CONFIRM_MS);
      // If nothing has happened on the page, another read would find the same.
      if (suspects.length === rest.length && before === (await version())) return suspects.forEach(record);
    }
  }

  const verdicts = () => [...known.values()].map(({ verdict }) => verdict);

  return {
    /** Judges the tools that are there, and resolves to a verdict on every tool that has been registered so far. */
    scan() {
      const scanned = queue.then(scanAndConfirm);
      queue = scanned.catch(() => {});
      return scanned.then(verdicts);
    },
    verdicts,
    reset: () => known.clear(),
  };
}
