// The format of saved runs and shared links. It holds data alone: steps to replay, or a log to look at.
/** @import { Schema } from '@cfworker/json-schema' */
/** @import { LogEvent } from './log.js' */
/** @import { Run } from '../lab/play-run.js' */
import { Validator } from '@cfworker/json-schema';
import { HOOKS } from '../lab/settings.js';
import { TEXT_LIMIT } from './describe.js';
import { COUNTERS, LOG_CAPACITY } from './log.js';

/** @typedef {{ title: string, events: LogEvent[], total: number }} Recording `total` also counts events past the cap. */
/** @typedef {'damaged' | 'tooLarge' | 'newer'} Problem */

const FORMAT = 'webmcp-lab-run';
const VERSION = 1;

export const LIMITS = { fileBytes: 50_000_000, linkCharacters: 32_000, steps: 2000 };

export class RunFormatError extends Error {
  /** @param {Problem} problem @param {string} detail */
  constructor(problem, detail) {
    super(detail);
    this.problem = problem;
  }
}

/** @param {Record<string, Schema>} required @param {Record<string, Schema>} [optional] @returns {Schema} */
const object = (required, optional) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});
/** @type {Record<'string' | 'boolean' | 'count', Schema>} */
const { string, boolean, count } = {
  string: { type: 'string' },
  boolean: { type: 'boolean' },
  count: { type: 'number', minimum: 0 },
};
/** @type {Schema} */
const name = { type: 'string', maxLength: 128 };
const cart = object({ flights: { type: 'array', items: string }, passengers: count, subtotal: count });
const ofRegistration = { tool: string, registration: count };
const ofCall = { tool: string, call: count };

/** @type {Record<LogEvent['type'], Schema>} */
const EVENTS = {
  register: object({ ...ofRegistration, contract: string }),
  abort: object(ofRegistration),
  toolchange: object({}),
  rejection: object({ ...ofRegistration, reason: string, refused: boolean }),
  unhandled: object({ reason: string }, ofRegistration),
  call: object({ ...ofCall, input: string }),
  cancel: object(ofCall),
  result: object({ ...ofCall, outcome: { enum: ['ok', 'error', 'threw'] }, output: string }),
  commit: object({ screen: cart }),
  action: object({ action: string, during: boolean }),
  closure: object({ tool: string, render: count, latestRender: count, screen: cart }),
};
const ANY_EVENT = object({
  type: { enum: Object.keys(EVENTS) },
  index: count,
  time: count,
  counts: object(Object.fromEntries(COUNTERS.map((counter) => [counter, count]))),
});
const RECORDING = object({ title: string, total: count, events: { type: 'array', items: ANY_EVENT } });
const RUN = object({
  settings: object({ hook: { enum: [...HOOKS] }, strict: boolean, catch: boolean }),
  steps: {
    type: 'array',
    items: {
      ...object({}, { action: name, call: name, input: { type: 'object' }, during: name }),
      oneOf: [{ required: ['action'] }, { required: ['call'] }],
    },
  },
});

/** @param {Schema} schema */
function checker(schema) {
  // The validator writes into the schema, and ours share parts.
  const validator = new Validator(structuredClone(schema));
  /** @param {unknown} value */
  return (value, path = '') => {
    const fault = validator.validate(value).errors.at(-1);
    if (fault)
      throw new RunFormatError('damaged', `${fault.instanceLocation.replace('#', path) || '/'}: ${fault.error}`);
  };
}

/** @param {unknown} list @param {number} limit @param {string} noun */
function checkLength(list, limit, noun) {
  if (Array.isArray(list) && list.length > limit)
    throw new RunFormatError('tooLarge', `${list.length} ${noun} > ${limit}`);
}

/** @param {any} data @returns {Run} */
function toRun(data) {
  checkLength(data.steps, LIMITS.steps, 'steps');
  if (typeof data.settings?.hook === 'string') data.settings.hook = data.settings.hook.trim().toLowerCase();
  checker(RUN)(data);
  for (const { input = {} } of data.steps) {
    // Counted on the way, so that absurd nesting is refused before it can exhaust the stack.
    let values = 0;
    const text = JSON.stringify(input, (_key, value) => (++values > TEXT_LIMIT / 4 ? undefined : value));
    if (values > TEXT_LIMIT / 4 || text.length > TEXT_LIMIT) {
      throw new RunFormatError('tooLarge', `input > ${TEXT_LIMIT} characters or ${TEXT_LIMIT / 4} values`);
    }
  }
  const { hook, strict, catch: catches } = data.settings;
  return { settings: { hook, strict, catch: catches }, steps: data.steps };
}

/** @param {any} data @returns {Recording} */
function toRecording(data) {
  checkLength(data.events, LOG_CAPACITY, 'events');
  checker(RECORDING)(data);
  const checkers = new Map(Object.entries(EVENTS).map(([type, schema]) => [type, checker(schema)]));
  for (const [index, event] of data.events.entries()) checkers.get(event.type)?.(event, `/events/${index}`);
  return { title: data.title, events: data.events, total: data.total };
}

/** @param {string} text @returns {Run | Recording} @throws {RunFormatError} */
export function parseRun(text) {
  let data;
  try {
    data = JSON.parse(text.trim());
  } catch (error) {
    throw new RunFormatError('damaged', /** @type {Error} */ (error).message);
  }
  checker(object({ format: { const: FORMAT }, version: { type: 'integer', minimum: 1 } }))(data);
  if (data.version > VERSION) throw new RunFormatError('newer', `${data.version} > ${VERSION}`);
  return 'events' in data ? toRecording(data) : toRun(data);
}

/** @param {Run | Recording} run */
export const serializeRun = (run) => JSON.stringify({ format: FORMAT, version: VERSION, ...run });

/** The fragment of a link that replays a run. A fragment never reaches a server. @param {Run} run */
export const runToHash = (run) => `#${new URLSearchParams({ run: serializeRun(run) })}`;

/** @param {string} hash @returns {Run} @throws {RunFormatError} */
export function hashToRun(hash) {
  if (hash.length > LIMITS.linkCharacters) {
    throw new RunFormatError('tooLarge', `${hash.length} characters > ${LIMITS.linkCharacters}`);
  }
  const run = parseRun(new URLSearchParams(hash.slice(1)).get('run') ?? '');
  if ('events' in run) throw new RunFormatError('damaged', 'a link holds steps, not events');
  return run;
}
