// The cart as the screen shows it and as an agent reports it, in one shape, so that the two can be compared.
/** @import { AppFacts } from '../devtools/meter/types.ts' */
import { cartTools } from '../cart-tools.js';
import { fromText } from '../devtools/meter/describe.js';

/**
 * `seat` is absent where it isn't known: from an answer that doesn't mention it, and from an older log.
 * @typedef {{ flights: string[], passengers: number, subtotal: number, seat?: string | null }} CartView
 */

/** The component whose commits the lab counts. */
export const CART_COMPONENT = '<TripCart>';

/** The tools that this component owns. */
export const CART_TOOLS = Object.values(cartTools).map(({ name }) => name);

/**
 * Reads the cart from the DOM instead of the store, because answers are compared with what a person sees.
 * @param {Element} app
 * @returns {CartView}
 */
export function cartOnScreen(app) {
  /** @param {string} name */
  const figure = (name) => Number(app.querySelector(`[data-cart=${name}]`)?.textContent?.replace('$', ''));
  return {
    flights: [...app.querySelectorAll('[data-cart-item]')].map((item) => item.getAttribute('data-cart-item') ?? ''),
    passengers: figure('passengers'),
    subtotal: figure('subtotal'),
    seat: app.querySelector('[data-cart=seat]')?.textContent?.match(/\w+/)?.[0] ?? null,
  };
}

/**
 * @param {any} value
 * @returns {value is CartView}
 */
export const isCartView = (value) =>
  Array.isArray(value?.flights) && typeof value.passengers === 'number' && typeof value.subtotal === 'number';

/**
 * Returns what a handler answered, since a hook may rightly pass that on as JSON text, or inside MCP's `content`.
 * @param {any} result
 */
function unwrapResult(result) {
  const inner = result?.structuredContent ?? result?.content?.[0]?.text ?? result;
  return typeof inner === 'string' ? fromText(inner) : inner;
}

/**
 * The cart in a tool's result, if it holds one.
 * @param {unknown} answer
 */
export function cartInResult(answer) {
  const result = unwrapResult(answer);
  const ids = Array.isArray(result?.items)
    ? result.items.map((/** @type {any} */ item) => item?.id)
    : result?.cart?.flightIds;
  const cart = { flights: ids, passengers: result?.passengers, subtotal: (result?.cart ?? result)?.subtotal };
  return isCartView(cart) ? { ...cart, flights: cart.flights.map(String), seat: result.seat } : undefined;
}

/**
 * Tells the diagnosis whether an answer holds the cart that was on screen.
 * @type {NonNullable<AppFacts['agrees']>}
 */
export function agreesWithCart({ tool, output }, screen) {
  // A tool that changes the cart answers before React commits, so only the readers are compared.
  const answer = tool.startsWith('get_') ? cartInResult(fromText(output)) : undefined;
  if (!answer || !isCartView(screen)) return undefined;
  return (
    answer.flights.join() === screen.flights.join() &&
    answer.passengers === screen.passengers &&
    answer.subtotal === screen.subtotal &&
    (answer.seat === undefined || screen.seat === undefined || answer.seat === screen.seat)
  );
}

/**
 * Returns the subtotal that the description of `get_cart_items` states, if this is its contract and it states one.
 * @param {{ tool: string, contract: string }} registration
 */
export function describedSubtotal({ tool, contract }) {
  const stated = tool === cartTools.getCartItems.name && `${fromText(contract)?.description}`.match(/\$(\d+)/);
  return stated ? Number(stated[1]) : undefined;
}

/**
 * Reads the values that a lesson's extra part of the app shows, by name.
 * @param {Element} app
 * @returns {Record<string, string>}
 */
export const extrasOnScreen = (app) =>
  Object.fromEntries(
    [...app.querySelectorAll('[data-shown]')].map((value) => [value.getAttribute('data-shown'), value.textContent]),
  );
