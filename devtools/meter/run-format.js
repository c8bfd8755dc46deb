// The format of saved runs and shared links. It holds data alone: steps to replay, or a log for the timeline.
/** @import { Schema } from '@cfworker/json-schema' */
/** @import { LogEvent, Recording, Replay } from './types.ts' */
import { Validator } from '@cfworker/json-schema';
import { TEXT_LIMIT } from './describe.js';
import { COUNTERS, LOG_CAPACITY } from './log.js';

/** @typedef {'damaged' | 'tooLarge' | 'newer'} Problem */

/**
 * The parts of a saved run whose shape is the app's own. Without them, any JSON is accepted there.
 * @typedef {{ settings?: Record<string, Schema>, optionalSettings?: Record<string, Schema>, screen?: Schema }} AppSchemas
 */

const FORMAT = 'webmcp-lab-run';
const VERSION = 1;

export const LIMITS = { fileBytes: 50_000_000, linkCharacters: 32_000, steps: 2000 };

export class RunFormatError extends Error {
  /**
   * @param {Problem} problem
   * @param {string} detail
   */
  constructor(problem, detail) {
    super(detail);
    this.problem = problem;
  }
}

/**
 * @param {Record<string, Schema>} required
 * @param {Record<string, Schema>} [optional]
 * @returns {Schema}
 */
export const object = (required, optional) => ({
  type: 'object',
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

/** @type {Record<'string' | 'name' | 'boolean' | 'count', Schema>} */
const { string, name, boolean, count } = {
  string: { type: 'string' },
  name: { type: 'string', maxLength: 128 },
  boolean: { type: 'boolean' },
  count: { type: 'number', minimum: 0 },
};
const ofRegistration = { tool: string, registration: count };
const ofCall = { tool: string, call: count };

/**
 * @param {Schema} screen
 * @returns {Record<LogEvent['type'], Schema>}
 */
const eventSchemas = (screen) => ({
  register: object({ ...ofRegistration, contract: string }, { replaces: count, navigated: boolean, form: boolean }),
  abort: object(ofRegistration, { form: boolean }),
  toolchange: object({}),
  rejection: object({ ...ofRegistration, reason: string, refused: boolean }),
  unhandled: object({ reason: string }, ofRegistration),
  call: object({ ...ofCall, input: string }),
  cancel: object(ofCall),
  result: object({ ...ofCall, outcome: { enum: ['ok', 'error', 'threw'] }, output: string }),
  commit: object({}, { screen, mounted: boolean }),
  action: object({ action: string, during: boolean }),
  closure: object({ tool: string, render: count, latestRender: count }, { screen }),
  fault: object(
    { kind: { enum: ['lostWrite', 'lostField', 'wrongCharge', 'crashed', 'threw'] } },
    { tool: string, expected: string, actual: string },
  ),
  checked: object({ failed: { type: 'array', items: name }, isComplete: boolean }),
});
const ANY_EVENT = object({
  type: { enum: Object.keys(eventSchemas({})) },
  index: count,
  time: count,
  counts: object(Object.fromEntries(COUNTERS.map((counter) => [counter, count]))),
});
const RECORDING = object(
  { title: string, total: count, events: { type: 'array', items: ANY_EVENT } },
  { strict: boolean },
);
/** @type {Schema} */
const STEP = {
  ...object({}, { action: name, call: name, input: { type: 'object' }, during: name }),
  oneOf: [{ required: ['action'] }, { required: ['call'] }],
};

/**
 * Returns a function that throws for a value which breaks the schema, and names the faulty part.
 * @param {Schema} schema
 */
export function validatorFor(schema) {
  // The schema is cloned because the validator modifies it, and our schemas share objects.
  const validator = new Validator(structuredClone(schema));
  /** @param {unknown} value */
  return (value, path = '') => {
    const fault = validator.validate(value).errors.at(-1);
    if (!fault) return;
    throw new RunFormatError('damaged', `${fault.instanceLocation.replace('#', path) || '/'}: ${fault.error}`);
  };
}

/**
 * @param {unknown} list
 * @param {number} limit
 * @param {string} noun
 */
function checkLength(list, limit, noun) {
  if (Array.isArray(list) && list.length > limit) {
    throw new RunFormatError('tooLarge', `${list.length} ${noun} > ${limit}`);
  }
}

/** @param {object} input */
function checkInputSize(input) {
  // Values are counted on the way, so that absurd nesting is refused before it can exhaust the stack.
  let values = 0;
  const text = JSON.stringify(input, (_key, value) => (++values > TEXT_LIMIT / 4 ? undefined : value));
  if (values > TEXT_LIMIT / 4 || text.length > TEXT_LIMIT) {
    throw new RunFormatError('tooLarge', `input > ${TEXT_LIMIT} characters or ${TEXT_LIMIT / 4} values`);
  }
}

/**
 * A setting that somebody typed by hand may have capitals and stray spaces.
 * @param {unknown} value
 */
const tidy = (value) => (typeof value === 'string' ? value.trim().toLowerCase() : value);

/**
 * @param {any} data
 * @param {AppSchemas} app
 * @returns {Replay<any>}
 */
function toReplay(data, { settings: required, optionalSettings: optional }) {
  checkLength(data.steps, LIMITS.steps, 'steps');
  validatorFor(object({ settings: { type: 'object' }, steps: { type: 'array', items: STEP } }))(data);
  for (const { input = {} } of data.steps) checkInputSize(input);

  const known = Object.entries(data.settings).filter(
    ([key]) => !required || Object.hasOwn({ ...required, ...optional }, key),
  );
  const settings = Object.fromEntries(known.map(([key, value]) => [key, tidy(value)]));
  validatorFor(object(required ?? {}, optional))(settings, '/settings');
  return { settings, steps: data.steps };
}

/**
 * The first release didn't log `replaces`, so it is inferred from the order of the events. An abort and a registration
 * are taken to be in one task if only aborts, registrations and rejections came between them.
 * @param {LogEvent[]} events
 */
function addMissingReplaces(events) {
  /** A log that began with `reset()` can have the abort of a registration that it lacks. */
  const logged = new Set();
  /** @type {Map<string, number>} */
  const abortedInThisTask = new Map();
  for (const event of events) {
    if (event.type === 'register') {
      event.replaces ??= abortedInThisTask.get(event.tool) ?? 0;
      abortedInThisTask.delete(event.tool);
      logged.add(event.registration);
    } else if (event.type === 'abort') {
      if (logged.has(event.registration)) abortedInThisTask.set(event.tool, event.registration);
    } else if (event.type !== 'rejection') abortedInThisTask.clear();
  }
}

/**
 * @param {any} data
 * @param {Schema} screen
 * @returns {Recording}
 */
function toRecording(data, screen) {
  checkLength(data.events, LOG_CAPACITY, 'events');
  validatorFor(RECORDING)(data);
  const validators = new Map(
    Object.entries(eventSchemas(screen)).map(([type, schema]) => [type, validatorFor(schema)]),
  );
  for (const [index, event] of data.events.entries()) validators.get(event.type)?.(event, `/events/${index}`);
  addMissingReplaces(data.events);
  return { title: data.title, events: data.events, total: data.total, strict: data.strict };
}

/**
 * @template Settings
 * @param {string} text
 * @param {AppSchemas} [app]
 * @returns {Replay<Settings> | Recording}
 * @throws {RunFormatError}
 */
export function parseRun(text, app = {}) {
  let data;
  try {
    data = JSON.parse(text.trim());
  } catch (error) {
    throw new RunFormatError('damaged', error instanceof Error ? error.message : String(error));
  }
  validatorFor(object({ format: { const: FORMAT }, version: { type: 'integer', minimum: 1 } }))(data);
  if (data.version > VERSION) throw new RunFormatError('newer', `${data.version} > ${VERSION}`);
  return 'events' in data ? toRecording(data, app.screen ?? {}) : toReplay(data, app);
}

/** @param {Replay<object> | Recording} run */
export const serializeRun = (run) => JSON.stringify({ format: FORMAT, version: VERSION, ...run });

/**
 * The fragment of a link that holds a run. A fragment never reaches a server.
 * @param {Replay<object> | Recording} run
 */
export const runToHash = (run) => `#${new URLSearchParams({ run: serializeRun(run) })}`;

/**
 * @template Settings
 * @param {string} hash
 * @param {AppSchemas} [app]
 * @returns {Replay<Settings> | Recording}
 * @throws {RunFormatError}
 */
export function hashToRun(hash, app) {
  if (hash.length > LIMITS.linkCharacters) {
    throw new RunFormatError('tooLarge', `${hash.length} characters > ${LIMITS.linkCharacters}`);
  }
  const text = new URLSearchParams(hash.slice(1)).get('run') ?? '';
  // Chat programs often take the punctuation after a link for a part of it.
  return parseRun(text.replace(/\}[^\w{}]+$/, '}'), app);
}
