// The two tools that the hook is given, and the changes that are made to their contracts.
/** @import { WebMCPTool } from '../../../use-webmcp-tool.js' */
/** @import { ToolKey } from '../protocol.js' */
import { fieldOf } from '../protocol.js';

/** @typedef {Omit<WebMCPTool, 'execute'>} Contract */

/**
 * The cart's tool has every part, and the seat map's has only those that it must have.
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
    outputSchema: { type: 'object', properties: { subtotal: { type: 'number' } } },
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
    'outputSchema.required': ['subtotal'],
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

/** A hook whose arguments are the name, description, schema and `execute` is never given these. */
export const OPTIONAL_FIELDS = ['title', 'outputSchema', 'annotations'];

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
 * @param {string[]} changed The parts that have their alternative value.
 */
export function contractOf(tool, changed) {
  const contract = structuredClone(CONTRACTS[tool]);
  for (const part of changed) {
    const path = part.split('.');
    const key = path.pop() ?? '';
    Reflect.set(Object(path.reduce(fieldOf, contract)), key, structuredClone(CHANGES[tool][part]));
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
 * Whether a listed tool shows the value that a part has now.
 * @param {unknown} listed
 * @param {ToolKey} tool
 * @param {string} part
 * @param {boolean} isChanged
 */
export function showsPart(listed, tool, part, isChanged) {
  const [shown, first, other] = [readPart(listed, part), readPart(CONTRACTS[tool], part), CHANGES[tool][part]];
  if (isChanged) return holds(shown, other);
  return first === undefined ? !holds(shown, other) : holds(shown, first);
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
