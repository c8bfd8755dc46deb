// The two tools that the hook is given, and the changes that are made to their contracts.
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { ToolKey } from '../protocol.js' */
import { fieldOf } from '../protocol.js';

/** @typedef {Omit<WebMCPTool, 'execute'>} Contract */
/**
 * How a contract differs from its first form: which parts have their alternative value, and which are left out.
 * @typedef {{ changed: string[], omitted: string[] }} Variant
 */

/**
 * The cart's tool starts with every part, and the seat map's with few.
 * @type {Record<ToolKey, Contract>}
 */
export const CONTRACTS = {
  cart: {
    name: 'get_cart_items',
    title: 'Your cart',
    description: 'Lists what is in the cart.',
    inputSchema: {
      type: 'object',
      properties: {
        currency: { type: 'string', enum: ['EUR', 'USD'], description: 'Of the prices.' },
        bags: { type: 'number' },
      },
      required: ['currency'],
      additionalProperties: false,
    },
    outputSchema: { type: 'object', properties: { subtotal: { type: 'number' } }, required: ['subtotal'] },
    annotations: { readOnlyHint: true, untrustedContentHint: true, consequentialHint: true },
  },
  seats: {
    name: 'get_free_seats',
    description: 'Lists the seats that are still free.',
    inputSchema: { type: 'object', properties: { row: { type: 'number' } } },
  },
};

/**
 * The alternative value of each part of a contract. Changing a part twice brings its first value back, or removes it if
 * it had none.
 * @type {Record<ToolKey, Record<string, unknown>>}
 */
export const CHANGES = {
  cart: {
    description: 'Lists the flights and the passengers.',
    'inputSchema.properties.cabin': { type: 'string' },
    'inputSchema.properties.currency.enum': ['EUR', 'GBP'],
    'inputSchema.properties.currency.description': 'Of the totals.',
    'inputSchema.required': ['currency', 'bags'],
    'inputSchema.additionalProperties': true,
    'outputSchema.properties.subtotal.type': 'integer',
    'outputSchema.required': [],
    'annotations.readOnlyHint': false,
    'annotations.untrustedContentHint': false,
    'annotations.consequentialHint': false,
    title: 'Your trip',
    name: 'get_trip_cart',
  },
  seats: {
    description: 'Lists the empty seats.',
    'inputSchema.required': ['row'],
    outputSchema: { type: 'object', required: ['freeSeats'] },
    annotations: { untrustedContentHint: true },
    title: 'Seat map',
    name: 'get_open_seats',
  },
};

/** The fields that a tool can do without. */
export const OPTIONAL_FIELDS = Object.keys(CONTRACTS.cart).filter((key) => key !== 'name' && key !== 'description');

/** Where a schema lacks one of these, a hook may rightly fill in the very value that the cart's tool has. */
const MAY_BE_FILLED_IN = /Schema\.(type|additionalProperties)$/;

/** The keys that those fields can do without. */
export const OPTIONAL_KEYS = Object.entries(CONTRACTS.cart).flatMap(([field, value]) =>
  Object.keys(typeof value === 'object' ? value : {})
    .map((key) => `${field}.${key}`)
    .filter((part) => !MAY_BE_FILLED_IN.test(part)),
);

/**
 * The parts that a step may leave out.
 * @type {Record<ToolKey, string[]>}
 */
export const OMISSIONS = { cart: [...OPTIONAL_FIELDS, ...OPTIONAL_KEYS], seats: ['inputSchema'] };

/**
 * @param {unknown} contract
 * @param {string} part
 */
const readPart = (contract, part) => part.split('.').reduce(fieldOf, contract);

/**
 * @param {ToolKey} tool
 * @param {string[]} changed The parts that have their alternative value.
 */
export const nameOf = (tool, changed) => (changed.includes('name') ? `${CHANGES[tool].name}` : CONTRACTS[tool].name);

/**
 * Returns a tool's contract, all in new objects.
 * @param {ToolKey} tool
 * @param {Variant} variant
 */
export function contractOf(tool, { changed, omitted }) {
  const contract = structuredClone(CONTRACTS[tool]);
  for (const part of [...changed, ...omitted]) {
    const path = part.split('.');
    const key = path.pop() ?? '';
    const owner = Object(path.reduce(fieldOf, contract));
    if (omitted.includes(part)) delete owner[key];
    else owner[key] = structuredClone(CHANGES[tool][part]);
  }
  return contract;
}

/**
 * Whether a value holds all that was given. A hook may add to it, such as a prefix to a name or a default to a schema.
 * @param {unknown} value
 * @param {unknown} given
 * @returns {boolean}
 */
export function holds(value, given) {
  if (typeof given === 'string') return typeof value === 'string' && value.includes(given);
  if (Array.isArray(given)) {
    return Array.isArray(value) && value.length === given.length && given.every((item) => value.includes(item));
  }
  if (Object(given) !== given) return value === given;
  return Object.entries(Object(given)).every(([key, field]) => holds(fieldOf(value, key), field));
}

/**
 * Lists the parts whose present value a listed tool doesn't show. A hook may put a default in place of a part that is
 * left out, so that part is wrong only if it shows what the tool once had.
 * @param {unknown} listed
 * @param {ToolKey} tool
 * @param {Variant} variant
 */
export function findOutdated(listed, tool, variant) {
  const contract = contractOf(tool, variant);
  return [...Object.keys(CHANGES[tool]), ...OMISSIONS[tool]].filter((part) => {
    const [shown, given] = [readPart(listed, part), readPart(contract, part)];
    if (given !== undefined) return !holds(shown, given);
    return !MAY_BE_FILLED_IN.test(part) && holds(shown, readPart(CONTRACTS[tool], part) ?? CHANGES[tool][part]);
  });
}

/**
 * Lists the parts of the cart's first contract that its listed tool lacks.
 * @param {unknown} listed
 */
export function findDropped(listed) {
  return Object.entries(CONTRACTS.cart).flatMap(([field, given]) => {
    const shown = fieldOf(listed, field);
    if (holds(shown, given)) return [];
    const keys = typeof given === 'object' ? Object.keys(given) : [];
    const lost = keys.filter((key) => !holds(fieldOf(shown, key), fieldOf(given, key)));
    return lost.length === keys.length ? [field] : lost.map((key) => `${field}.${key}`);
  });
}
