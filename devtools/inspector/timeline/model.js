// Turns the meter's flat log into lanes, bars and causes.
/** @import { AppFacts, LogEvent } from '../../meter/types.ts' */
/** @import { Mark } from '../types.ts' */
import { createDiagnosis } from '../../meter/diagnosis.js';

/** @typedef {ReturnType<typeof buildTimeline>} TimelineModel */

/** @type {Partial<Record<LogEvent['type'], 'actions' | 'commits' | 'toolchange' | 'other'>>} */
const SHARED_LANE = { action: 'actions', commit: 'commits', toolchange: 'toolchange' };
/** This many tools get a lane each. Any further tools share one lane. */
const TOOL_LANES = 40;

/** @param {readonly LogEvent[]} events */
function layOutLanes(events) {
  /** @type {Set<string>} */
  const types = new Set(events.map(({ type }) => type));
  // The lane for actions is there from the first commit on, so that the first click doesn't shift the picture.
  if (types.has('commit')) types.add('action');
  const shared = Object.entries(SHARED_LANE).flatMap(([type, name]) => (types.has(type) ? [name] : []));
  const tools = [
    ...new Set(events.flatMap((event) => ('tool' in event && event.tool !== undefined ? [event.tool] : []))),
  ];
  /** @type {Map<string | undefined, number>} */
  const laneOfTool = new Map(tools.slice(0, TOOL_LANES).map((tool, index) => [tool, shared.length + index]));
  /** @type {({ shared: (typeof shared)[number] } | { tool: string })[]} */
  const lanes = [...shared.map((name) => ({ shared: name })), ...tools.slice(0, TOOL_LANES).map((tool) => ({ tool }))];
  const otherLane = lanes.length;

  /** @param {LogEvent} event */
  function laneOf(event) {
    const name = SHARED_LANE[event.type];
    const lane = name ? shared.indexOf(name) : laneOfTool.get('tool' in event ? event.tool : undefined);
    if (lane === undefined) lanes[otherLane] = { shared: 'other' };
    return lane ?? otherLane;
  }
  return { lanes, laneOf };
}

/**
 * @param {{ events: readonly LogEvent[], total?: number }} log `total` also counts events past the log's capacity.
 * @param {AppFacts} [facts]
 */
export function buildTimeline({ events, total = events.length }, facts) {
  const judge = createDiagnosis(facts);
  const findings = events.map((event) => judge(event));
  const { lanes, laneOf } = layOutLanes(events);
  const refused = new Set(findings.flatMap((finding) => (finding?.kind === 'refused' ? [finding.registration] : [])));

  /** @type {Mark[]} */
  const marks = [];
  /**
   * The registrations and aborts whose `toolchange` events are still to come, the oldest first.
   * @type {Mark[]}
   */
  const changes = [];
  /**
   * The latest registration or call, by a key such as "call 3" or "registration 7".
   * @type {Map<string, Mark>}
   */
  const latest = new Map();
  /** @type {Mark | undefined} */
  let trigger;
  /**
   * The latest action, or the call that has run or answered since. There is none where either may be the cause.
   * @type {Mark | undefined}
   */
  let lastStep;
  /** @type {unknown} */
  let screen;
  /** @type {Mark | undefined} */
  let lastAction;

  /**
   * A commit explains a change only to the tools of the component that committed.
   * @param {string} tool
   */
  function causeOfChange(tool) {
    const isAnothers = trigger?.event.type === 'commit' && facts?.committedTools?.includes(tool) === false;
    return isAnothers ? lastAction : trigger;
  }

  for (const [index, event] of events.entries()) {
    const finding = findings[index];
    if (event.type === 'closure') {
      const call = latest.get(`called ${event.tool}`);
      if (call) call.closure = event;
      lastStep = call ?? lastStep;
      continue;
    }
    if (event.type === 'checked') continue;
    if (event.type === 'commit') screen = event.screen;
    /** @type {Mark} */
    const mark = { event, column: marks.length, lane: laneOf(event), finding, screen };
    marks.push(mark);

    switch (event.type) {
      case 'action':
        trigger = lastAction = mark;
        // An action in the midst of another step leaves it unknown which of the two changed the app.
        lastStep = event.during ? undefined : mark;
        break;
      case 'commit':
        mark.cause = lastStep;
        trigger = mark;
        break;
      case 'register': {
        mark.cause = causeOfChange(event.tool);
        mark.isForm = event.form;
        latest.set(`registration ${event.registration}`, mark).set(`registered ${event.tool}`, mark);
        if (refused.has(event.registration)) break;
        const replaced = finding && 'replaces' in finding && latest.get(`registration ${finding.replaces}`);
        if (replaced) replaced.replacedBy = mark;
        // A form is logged only once the browser has announced it, so no later `toolchange` is its own.
        if (!event.form) changes.push(mark);
        break;
      }
      case 'abort':
        mark.cause = causeOfChange(event.tool);
        mark.start = latest.get(`registration ${event.registration}`);
        if (mark.start) mark.start.end ??= mark;
        mark.isForm = event.form;
        if (!refused.has(event.registration) && !event.form) changes.push(mark);
        break;
      case 'toolchange':
        mark.cause = changes.shift();
        break;
      case 'rejection':
      case 'unhandled':
        mark.start = latest.get(`registration ${event.registration}`);
        mark.cause = mark.start?.end ?? mark.start;
        if (mark.start) mark.start.end ??= mark;
        break;
      case 'call':
        trigger = lastStep = mark;
        mark.isForm = latest.get(`registered ${event.tool}`)?.isForm;
        latest.set(`call ${event.call}`, mark).set(`called ${event.tool}`, mark);
        break;
      case 'fault':
        mark.cause = latest.get(`called ${event.tool}`);
        break;
      case 'cancel':
      case 'result':
        mark.cause = mark.start = latest.get(`call ${event.call}`);
        if (mark.start && event.type === 'result') mark.start.end = mark;
        lastStep = mark.start;
    }
  }
  const spans = marks.filter(({ event }) => event.type === 'register' || event.type === 'call');

  // Methods return the marks, because React's development build walks an array in a prop, which is slow for a long log.
  return {
    lanes,
    columns: marks.length,
    eventsKept: events.length,
    eventsInAll: total,
    /** @param {number} column */
    markAt: (column) => marks[column],
    /**
     * @param {number} first
     * @param {number} last
     */
    marksBetween: (first, last) => marks.slice(first, last + 1),
    /**
     * Returns the registrations and calls that overlap a range of columns.
     * @param {number} first
     * @param {number} last
     */
    spansBetween: (first, last) => spans.filter(({ column, end }) => column <= last && (!end || end.column >= first)),
  };
}
