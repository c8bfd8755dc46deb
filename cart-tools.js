/** @import { Trip } from './cart/store.js' */
/** @import { WebMCPTool } from './use-webmcp-tool.js' */
import { addFlight, cartOf, FLIGHTS, formatPrice, ROUTE, removeFlight, useTripStore } from './cart/store.js';
import { resultOrFailure } from './cart/tool-helpers.js';
import { useWebMCPTool } from './use-webmcp-tool.js';

/** @typedef {(tool: WebMCPTool) => void} ToolHook */

const NO_INPUT = { type: 'object', properties: {} };
const FLIGHT_INPUT = {
  type: 'object',
  properties: { flightId: { type: 'string', description: 'The id of a flight on offer.', examples: ['IB-6584'] } },
  required: ['flightId'],
};

/** @param {Trip} trip */
function tripStateOf(trip) {
  const { items, passengers, subtotal } = cartOf(trip);
  const cart = { flightIds: items.map(({ id }) => id), subtotal };
  return { route: ROUTE, flights: FLIGHTS, passengers, seat: trip.seat, cart };
}

/**
 * @param {(flightId: unknown) => void} action
 * @returns {WebMCPTool['execute']}
 */
const changeCart = (action) => (input) =>
  resultOrFailure(() => {
    action(input?.flightId);
    return cartOf(useTripStore.getState());
  });

/** These tools can be constants, because their contracts never change and each handler reads the store itself. */
export const cartTools = /** @satisfies {Record<string, WebMCPTool>} */ ({
  getCartItems: {
    name: 'get_cart_items',
    title: 'Read the cart',
    description: 'Returns the flights in the cart, the number of passengers and the subtotal in US dollars.',
    inputSchema: NO_INPUT,
    annotations: { readOnlyHint: true },
    execute: () => cartOf(useTripStore.getState()),
  },
  getTripState: {
    name: 'get_trip_state',
    title: 'Read the trip',
    description: 'Returns the route, the flights on offer, the passengers, the chosen seat and a summary of the cart.',
    inputSchema: NO_INPUT,
    annotations: { readOnlyHint: true },
    execute: () => tripStateOf(useTripStore.getState()),
  },
  addFlightToCart: {
    name: 'add_flight_to_cart',
    title: 'Add a flight',
    description: 'Adds a flight to the cart and returns the cart. get_trip_state lists the flights on offer.',
    inputSchema: FLIGHT_INPUT,
    execute: changeCart(addFlight),
  },
  removeFromCart: {
    name: 'remove_from_cart',
    title: 'Remove a flight',
    description: 'Removes a flight from the cart and returns the cart.',
    inputSchema: FLIGHT_INPUT,
    execute: changeCart(removeFlight),
  },
});

/** @param {ToolHook} [useTool] */
export function useContractCartTools(useTool = useWebMCPTool) {
  useTool(cartTools.getCartItems);
  useTool(cartTools.getTripState);
  useTool(cartTools.addFlightToCart);
  useTool(cartTools.removeFromCart);
}

/**
 * Builds the same tools during the render. The two that read the cart close over this render's `trip`.
 * @param {ToolHook} useTool
 */
export function useClosureCartTools(useTool) {
  const trip = useTripStore();
  useTool({ ...cartTools.getCartItems, execute: () => cartOf(trip) });
  useTool({ ...cartTools.getTripState, execute: () => tripStateOf(trip) });
  useTool({ ...cartTools.addFlightToCart });
  useTool({ ...cartTools.removeFromCart });
}

/**
 * Offers a tool with a mistake that no hook can cure: its description holds state, so its contract keeps changing.
 * @param {ToolHook} useTool
 * @param {WebMCPTool} tool
 */
export function useDescribedTool(useTool, tool) {
  const { subtotal } = cartOf(useTripStore());
  const description = `Returns the cart. Its subtotal is now ${formatPrice(subtotal)}.`;
  useTool(tool.name === 'get_cart_items' ? { ...tool, description } : tool);
}
