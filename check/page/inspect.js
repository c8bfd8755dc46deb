// Meters one context, and picks the problems out of what happens to it.
/** @import { MeterEvent } from '../../meter/log.js' */
/** @import { Meterable } from '../../meter/meter.js' */
/** @import { Note, Problem } from '../types.ts' */
import { describe } from '../../meter/describe.js';
import { attachMeter } from '../../meter/meter.js';
import { createChurnDetector } from './churn.js';

const STACK_FRAMES = 40;
/** A registration fails at once or never, so only the latest ones need their place kept. */
const SITES_KEPT = 5000;

/** The browser turns an error's stack into text only when somebody reads it. */
function captureSite() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = STACK_FRAMES;
  const site = new Error();
  Error.stackTraceLimit = limit;
  return site;
}

/** @param {Meterable} context @param {(note: Note) => void} send */
export function inspect(context, send) {
  const churn = createChurnDetector();
  const sites = /** @type {Map<number, Error>} */ (new Map());
  /** The latest batch of rejections whose reason is no Error. */
  let plainRejections = /** @type {Extract<MeterEvent, { type: 'rejection' }>[]} */ ([]);

  /** @param {Problem['kind']} kind @param {string} tool @param {string} reason @param {unknown[]} suspects Likeliest first. */
  function report(kind, tool, reason, ...suspects) {
    send({ type: 'finding', kind, tool, reason, stack: suspects.map((error) => Object(error).stack).join('\n') });
  }

  // Beneath the meter, whose log has a thrown error's text but not its stack.
  const registerTool = context.registerTool.bind(context);
  context.registerTool = (tool, options) => {
    if (typeof tool?.execute !== 'function') return registerTool(tool, options);
    const site = captureSite();
    /** @param {unknown} input @param {{ signal?: AbortSignal }} [call] */
    const execute = (input, call) =>
      tool.execute(input, call).catch((/** @type {unknown} */ error) => {
        // Throwing is the right answer to a cancelled call.
        if (!call?.signal?.aborted) report('hidden-error', describe(tool.name), describe(error), error, site);
        throw error;
      });
    return registerTool({ ...tool, execute }, options);
  };

  /** The meter can't follow a reason such as `abort('unmounted')` through a caller's `await`. @param {string} text */
  function takePlainRejection(text) {
    const index = plainRejections.findIndex(({ reason }) => reason === text);
    return index < 0 ? undefined : plainRejections.splice(index, 1)[0];
  }

  const meter = attachMeter(context);
  meter.log.subscribe(({ index, time, counts, ...details }) => {
    const event = /** @type {MeterEvent} */ (details);
    if (event.type === 'unhandled') {
      const { tool, registration } = event.tool === undefined ? (takePlainRejection(event.reason) ?? event) : event;
      // The page's other rejections are none of our business.
      if (tool === undefined || registration === undefined) return;
      send({ ...event, tool, registration });
      return report('unhandled-rejection', tool, event.reason, sites.get(registration));
    }

    send(event);
    if (event.type === 'register') {
      const site = captureSite();
      sites.set(event.registration, site).delete(event.registration - SITES_KEPT);
      if (churn.register(event.registration, event.contract)) report('churn', event.tool, '', site);
    } else if (event.type === 'abort') {
      churn.abort(event.registration);
      plainRejections = [];
    } else if (event.type === 'rejection') {
      if (event.refused) report('refused', event.tool, event.reason, sites.get(event.registration));
      else if (!/^\w*Error: /.test(event.reason)) plainRejections.push(event);
    }
  });
  return meter;
}
