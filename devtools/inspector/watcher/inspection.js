// Meters one `modelContext`, and reports what the diagnosis finds there, with the stack that led to it.
/** @import { FormFollower } from '../../meter/forms/follow.js' */
/** @import { Finding, Meterable, MeterOptions } from '../../meter/types.ts' */
/** @import { Occurrence, Tools, Watch } from './types.ts' */
import { createDiagnosis, findBadHints, LEAK_PATIENCE_MS } from '../../meter/diagnosis.js';
import { followForms } from '../../meter/forms/follow.js';
import { attachMeter } from '../../meter/meter.js';
import { isProblemKind } from '../../meter/problem-text.js';
import { captureStack } from '../../patches/built-ins.js';
import { followTimers } from '../../patches/timers.js';

/** @typedef {Meterable & { getTools?(): Promise<{ name: string }[]> }} Context */

/** A tool that is unregistered for longer than this is taken to be unregistered on purpose. */
const LONGEST_DELAY_MS = 1000;
/** How many registrations' call sites are kept. An older one is taken to be where its tool was last registered. */
const SITES_KEPT = 5000;

/** No script registers a form, so its location is the page. Line 0 says that the line isn't known. */
const pageAsSite = () => ({ stack: ` at ${location.origin}${location.pathname}:0:0` });

/** @param {() => void} onFire */
function followShortTimers(onFire) {
  /** @param {() => unknown} runCallback */
  function onDue(runCallback) {
    onFire();
    return runCallback();
  }
  return followTimers(globalThis, (delayMs) => (delayMs > LONGEST_DELAY_MS ? undefined : onDue));
}

/**
 * Lists the tools that were registered before the meter was attached. Call it before any other is registered. Forms
 * are left out, since their calls can be watched from any moment on.
 * @param {Context} context
 * @param {FormFollower} forms
 */
async function findMissed(context, forms) {
  const [listed = []] = await Promise.all([context.getTools?.(), forms.refresh()]);
  return listed.map(({ name }) => name).filter((name) => !forms.tools.has(name));
}

/**
 * @param {Context} context
 * @param {Tools} tools
 * @param {MeterOptions['noteRoute']} noteRoute
 * @param {(finding: Occurrence) => void} onFinding
 */
export function inspect(context, tools, noteRoute, onFinding) {
  const judge = createDiagnosis();
  const meter = attachMeter(context, { noteRoute, followTimers: followShortTimers });
  const { registerTool } = context;
  /**
   * The call site of each registration, by its number, and of each tool's latest, by its name. Capturing a stack is
   * cheap, and turning it into text is not, so a stack is read only when a finding needs it.
   * @type {Map<number | string, { stack?: string }>}
   */
  const sites = new Map();
  const siteOf = (/** @type {string} */ tool, registration = 0) =>
    (sites.get(registration) ?? sites.get(tool))?.stack ?? '';
  /**
   * The registrations whose owners have gone, while they have time to be aborted.
   * @type {Map<number, { clear(): void, verdict: Promise<void> }>}
   */
  const suspects = new Map();

  /**
   * @param {Finding | undefined} finding
   * @param {unknown} [thrown]
   */
  function report(finding, thrown) {
    if (!finding || !isProblemKind(finding.kind)) return;
    const { kind, tool } = finding;
    const reason = 'reason' in finding ? finding.reason : '';
    // A thrown value may have no stack, so the tool's registration follows as a second choice.
    const stack =
      'call' in finding ? `${Object(thrown).stack ?? ''}\n${siteOf(tool)}` : siteOf(tool, finding.registration);
    onFinding({ type: 'finding', kind, tool, reason, stack });
  }

  meter.log.subscribe((event, subject) => {
    const finding = judge(event);
    if (event.type === 'register') {
      const site = event.form ? pageAsSite() : captureStack(registerTool);
      sites.set(event.tool, site).set(event.registration, site);
      sites.delete(event.registration - SITES_KEPT);
      report(findBadHints(event));
    }
    if (event.type === 'abort') suspects.get(event.registration)?.clear();
    report(finding, subject);
  });
  const forms = followForms(meter, tools);

  /**
   * An old polyfill removes a tool with `unregisterTool`, which the meter doesn't see. So a leak is reported only
   * if the tool is still listed.
   * @param {string} tool
   */
  const isListed = async (tool) => (await tools.list().catch(() => [])).some(({ name }) => name === tool);

  return {
    /** @type {Watch} */
    watch: { meter, forms, tools, siteOf, missed: findMissed(context, forms).catch(() => []) },

    /**
     * Call it when the last component that owned a registration has unmounted.
     * @param {number} registration
     * @param {string} tool
     * @param {() => boolean} isStillOrphaned
     */
    suspectLeak(registration, tool, isStillOrphaned) {
      const findLeak = () => judge({ type: 'orphaned', tool, registration });
      if (suspects.has(registration) || !findLeak()) return;
      let clear = () => {};
      const wait = new Promise((resolve) => {
        clear = () => resolve(undefined);
        setTimeout(resolve, LEAK_PATIENCE_MS);
      });
      const verdict = wait.then(async () => {
        if (findLeak() && (await isListed(tool)) && isStillOrphaned()) report(findLeak());
        suspects.delete(registration);
      });
      suspects.set(registration, { clear, verdict });
    },

    async settled() {
      await meter.settled();
      await forms.refresh();
      for (const { verdict } of [...suspects.values()]) await verdict;
    },

    stop() {
      forms.stop();
      meter.detach();
    },
  };
}
