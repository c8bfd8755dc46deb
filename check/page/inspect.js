// Meters one context, and tells Node of each event and each problem, with the stack that led to it.
/** @import { Finding, Meterable } from '../../meter/types.ts' */
/** @import { PageTools } from '../../toolkit/core/types.ts' */
/** @import { ToolkitFault } from '../../toolkit/core/watcher.js' */
/** @import { FindingKind, Note } from '../types.ts' */
import { describe } from '../../meter/describe.js';
import { createDiagnosis } from '../../meter/diagnosis.js';
import { followForms } from '../../meter/forms/follow.js';
import { attachMeter } from '../../meter/meter.js';
import { pageTools } from '../../toolkit/core/page-tools.js';
import { reviewForms } from './form-review.js';
import { createSites } from './sites.js';

/**
 * The toolkit's other faults reach the browser, so the meter sees them.
 * @type {Partial<Record<ToolkitFault['code'], FindingKind>>}
 */
const KIND_OF_FAULT = { 'invalid-spec': 'refused', conflict: 'conflict', 'handler-threw': 'handler-threw' };

/**
 * @param {Meterable} context
 * @param {PageTools['list']} list
 * @param {(note: Note) => void} send
 */
export function inspect(context, list, send) {
  const judge = createDiagnosis();
  const sites = createSites(send);

  /**
   * @param {Finding} finding
   * @param {unknown} thrown
   */
  function report(finding, thrown) {
    const { kind, tool } = finding;
    const reason = 'reason' in finding ? finding.reason : '';
    if (kind === 'hidden-error') {
      send({ type: 'finding', kind, tool, reason, stack: sites.ofThrow(tool, thrown) });
    } else if (kind === 'churn' || kind === 'refused' || kind === 'unhandled-rejection') {
      send({ type: 'finding', kind, tool, reason, stack: sites.ofRegistration(tool, finding.registration) });
    }
  }

  /** @param {ToolkitFault} fault */
  function reportToolkitFault({ code, toolName, cause, message = describe(cause) }) {
    const kind = KIND_OF_FAULT[code];
    const tool = describe(toolName);
    if (kind) send({ type: 'finding', kind, tool, reason: message, stack: sites.ofThrow(tool, cause) });
  }

  const meter = attachMeter(context);
  meter.log.subscribe((event, thrown) => {
    const finding = judge(event);
    // An unhandled rejection that didn't come from `registerTool` is not reported.
    if (event.type === 'unhandled' && !finding) return;
    if (event.type === 'register') sites.capture(event);
    const { index, time, counts, ...details } = event;
    send(details);
    if (finding) report(finding, thrown);
  });
  const forms = followForms(meter, { list, subscribe: pageTools().subscribe });

  /** Sends what the advice needs beyond the log. */
  function describeTools() {
    sites.placeTools();
    for (const review of reviewForms(forms.tools.values())) send(review);
  }
  return { meter, forms, reportToolkitFault, describeTools };
}
