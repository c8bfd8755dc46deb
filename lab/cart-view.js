// The cart as the screen shows it and as an agent reports it, in one shape, so that the two can be compared.
/** @import { CartView } from '../meter/log.js' */

/** Reads the DOM, not the store: the point is what a person sees. @param {Element} app @returns {CartView} */
export function cartOnScreen(app) {
  /** @param {string} name */
  const figure = (name) => Number(app.querySelector(`[data-cart=${name}]`)?.textContent?.replace('$', ''));
  return {
    flights: [...app.querySelectorAll('[data-cart-item]')].map((item) => item.getAttribute('data-cart-item') ?? ''),
    passengers: figure('passengers'),
    subtotal: figure('subtotal'),
  };
}

/** A tool's result: parsed if it is JSON, and otherwise the text itself. @param {string} output @returns {any} */
export function parseOutput(output) {
  try {
    return JSON.parse(output);
  } catch {
    return output;
  }
}

/** The cart in a tool's result, if it holds one. @param {any} result @returns {CartView | undefined} */
export function cartInResult(result) {
  const flights = Array.isArray(result?.items)
    ? result.items.map((/** @type {any} */ item) => item?.id)
    : result?.cart?.flightIds;
  const { subtotal } = result?.cart ?? result ?? {};
  const isCart = Array.isArray(flights) && typeof subtotal === 'number' && typeof result.passengers === 'number';
  return isCart ? { flights: flights.map(String), passengers: result.passengers, subtotal } : undefined;
}

/** @param {CartView} a @param {CartView} b */
export const isSameCart = (a, b) =>
  a.flights.join() === b.flights.join() && a.passengers === b.passengers && a.subtotal === b.subtotal;
