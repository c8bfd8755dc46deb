// Meters one context, and tells Node of each event and each problem, with the stack that led to it.
/** @import { Finding, Meterable } from '../../meter/types.ts' */
/** @import { Note } from '../types.ts' */
import { createDiagnosis } from '../../meter/diagnosis.js';
import { attachMeter } from '../../meter/meter.js';

const STACK_FRAMES = 40;
/** How many registrations' call sites are kept. A registration fails at once or never, so old ones aren't needed. */
const SITES_KEPT = 5000;

/** Records the call site as an error. That is cheap, because the browser formats a stack only when it is read. */
function captureSite() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_FRAMES;
  const site = new Error();
  Error.stackTraceLimit = limit;
  return site;
}

/** @param {any} thrown */
const stackOf = (thrown) => thrown?.stack ?? '';

/**
 * @param {Meterable} context
 * @param {(note: Note) => void} send
 */
export function inspect(context, send) {
  const judge = createDiagnosis();
  /** @type {Map<number, Error>} */
  const siteOfRegistration = new Map();
  /** @type {Map<string, Error>} */
  const siteOfTool = new Map();

  /**
   * @param {Finding} finding
   * @param {unknown} thrown
   */
  function report(finding, thrown) {
    const { kind, tool } = finding;
    const reason = 'reason' in finding ? finding.reason : '';
    if (kind === 'hidden-error') {
      send({ type: 'finding', kind, tool, reason, stack: `${stackOf(thrown)}\n${stackOf(siteOfTool.get(tool))}` });
    } else if (kind === 'churn' || kind === 'refused' || kind === 'unhandled-rejection') {
      send({ type: 'finding', kind, tool, reason, stack: stackOf(siteOfRegistration.get(finding.registration)) });
    }
  }

  const meter = attachMeter(context);
  meter.log.subscribe((event, thrown) => {
    const finding = judge(event);
    // An unhandled rejection that didn't come from `registerTool` is not reported.
    if (event.type === 'unhandled' && !finding) return;
    if (event.type === 'register') {
      const site = captureSite();
      siteOfTool.set(event.tool, site);
      siteOfRegistration.set(event.registration, site).delete(event.registration - SITES_KEPT);
    }
    const { index, time, counts, ...details } = event;
    send(details);
    if (finding) report(finding, thrown);
  });
  return meter;
}
