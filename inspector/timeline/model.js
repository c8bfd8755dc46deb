// Turns the meter's flat log into lanes, bars and causes.
/** @import { CartView, LogEvent } from '../../meter/log.js' */

/** @template {LogEvent['type']} Type @typedef {Extract<LogEvent, { type: Type }>} EventOf */

/**
 * An event with what the log knows around it. Its column is its place in the picture.
 * @typedef {object} Mark
 * @property {Exclude<LogEvent, { type: 'closure' }>} event
 * @property {number} column
 * @property {number} lane
 * @property {Mark} [cause] The action, call, commit, registration or abort that led to it.
 * @property {Mark} [previous] For a registration, its tool's last one.
 * @property {Mark} [next] For a registration, its tool's next one.
 * @property {Mark} [end] The abort or refusal that ended a registration, or a call's result.
 * @property {Mark} [start] The registration or call that this event belongs to.
 * @property {EventOf<'closure'>} [closure] For a call, the render that answered it.
 * @property {CartView} [screen]
 */

/** @typedef {ReturnType<typeof buildTimeline>} TimelineModel */

/** @type {Partial<Record<LogEvent['type'], 'actions' | 'commits' | 'toolchange' | 'other'>>} */
const SHARED_LANE = { action: 'actions', commit: 'commits', toolchange: 'toolchange' };
/** Further tools share one lane. */
const TOOL_LANES = 40;

/** @param {readonly LogEvent[]} events */
function layOutLanes(events) {
  const types = new Set(events.map(({ type }) => type));
  // From the first commit on, so that the first click doesn't shift the picture.
  if (types.has('commit')) types.add('action');
  const shared = Object.entries(SHARED_LANE).flatMap(([type, name]) =>
    types.has(/** @type {never} */ (type)) ? [name] : [],
  );
  const tools = [
    ...new Set(events.flatMap((event) => ('tool' in event && event.tool !== undefined ? [event.tool] : []))),
  ];
  const laneOfTool = new Map(tools.slice(0, TOOL_LANES).map((tool, index) => [tool, shared.length + index]));
  /** @type {({ shared: (typeof shared)[number] } | { tool: string })[]} */
  const lanes = [...shared.map((name) => ({ shared: name })), ...[...laneOfTool.keys()].map((tool) => ({ tool }))];
  const otherLane = lanes.length;

  /** @param {LogEvent} event */
  function laneOf(event) {
    const name = SHARED_LANE[event.type];
    const lane = name ? shared.indexOf(name) : laneOfTool.get(Object(event).tool);
    if (lane === undefined) lanes[otherLane] = { shared: 'other' };
    return lane ?? otherLane;
  }
  return { lanes, laneOf };
}

/** @param {{ events: readonly LogEvent[], total?: number }} log `total` also counts events past the log's cap. */
export function buildTimeline({ events, total = events.length }) {
  const { lanes, laneOf } = layOutLanes(events);
  const refused = new Set(
    events.flatMap((event) => (event.type === 'rejection' && event.refused ? [event.registration] : [])),
  );

  /** @type {Mark[]} */
  const marks = [];
  /** Registrations and aborts, in the order in which their `toolchange` events come. @type {Mark[]} */
  const changes = [];
  let changesAnnounced = 0;
  /** The latest registration or call, by a key such as "call 3" or "register get_cart_items". @type {Map<string, Mark>} */
  const latest = new Map();
  /** @type {Mark | undefined} */
  let trigger;
  /** @type {Mark | undefined} */
  let lastStep;
  /** @type {CartView | undefined} */
  let screen;

  for (const event of events) {
    if (event.type === 'closure') {
      const call = latest.get(`called ${event.tool}`);
      if (call) call.closure = event;
      continue;
    }
    if (event.type === 'commit') screen = event.screen;
    /** @type {Mark} */
    const mark = { event, column: marks.length, lane: laneOf(event), screen };
    marks.push(mark);

    switch (event.type) {
      case 'action':
        trigger = lastStep = mark;
        break;
      case 'commit':
        mark.cause = lastStep;
        trigger = mark;
        break;
      case 'register':
        mark.cause = trigger;
        mark.previous = latest.get(`registered ${event.tool}`);
        latest.set(`registration ${event.registration}`, mark);
        if (refused.has(event.registration)) break;
        if (mark.previous) mark.previous.next = mark;
        latest.set(`registered ${event.tool}`, mark);
        changes.push(mark);
        break;
      case 'abort':
        mark.cause = trigger;
        mark.start = latest.get(`registration ${event.registration}`);
        if (mark.start) mark.start.end ??= mark;
        if (!refused.has(event.registration)) changes.push(mark);
        break;
      case 'toolchange':
        mark.cause = changes[changesAnnounced];
        if (mark.cause) changesAnnounced++;
        break;
      case 'rejection':
      case 'unhandled':
        mark.start = latest.get(`registration ${event.registration}`);
        mark.cause = mark.start?.end ?? mark.start;
        if (mark.start) mark.start.end ??= mark;
        break;
      case 'call':
        trigger = lastStep = mark;
        latest.set(`call ${event.call}`, mark).set(`called ${event.tool}`, mark);
        break;
      case 'cancel':
      case 'result':
        mark.cause = mark.start = latest.get(`call ${event.call}`);
        if (mark.start && event.type === 'result') mark.start.end = mark;
    }
  }
  const spans = marks.filter(({ event }) => event.type === 'register' || event.type === 'call');

  // Methods, not arrays: React's development build walks every changed prop, which is slow for a long log.
  return {
    lanes,
    columns: marks.length,
    eventsKept: events.length,
    eventsInAll: total,
    /** @param {number} column */
    markAt: (column) => marks[column],
    /** @param {number} first @param {number} last */
    marksBetween: (first, last) => marks.slice(first, last + 1),
    /** The registrations and calls that are alive anywhere in a range. @param {number} first @param {number} last */
    spansBetween: (first, last) => spans.filter(({ column, end }) => column <= last && (!end || end.column >= first)),
  };
}
