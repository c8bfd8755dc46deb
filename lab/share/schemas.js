/** @import { AppSchemas } from '../../devtools/meter/run-format.js' */
import { HOOKS } from '../settings.js';

/**
 * What the lab adds to the format of a saved run: its switches, and the cart on screen.
 * @type {AppSchemas}
 */
export const LAB_SCHEMAS = {
  settings: { hook: { enum: [...HOOKS] }, strict: { type: 'boolean' }, catch: { type: 'boolean' } },
  optionalSettings: { described: { type: 'boolean' } },
  screen: {
    type: 'object',
    required: ['flights', 'passengers', 'subtotal'],
    properties: {
      flights: { type: 'array', items: { type: 'string' } },
      passengers: { type: 'number', minimum: 0 },
      subtotal: { type: 'number', minimum: 0 },
      seat: { type: ['string', 'null'] },
    },
  },
};
