/** @import { Flight } from './flights.js' */
import { create } from 'zustand';
import { matchCode } from './codes.js';
import { FLIGHTS } from './flights.js';

/** @typedef {{ items: readonly Flight[], passengers: number, seat: string | null }} Trip */

export const MIN_PASSENGERS = 1;
export const MAX_PASSENGERS = 9;

export const useTripStore = create(() => /** @type {Trip} */ ({ items: [], passengers: MIN_PASSENGERS, seat: null }));

const { getState, setState } = useTripStore;

/** @param {readonly Flight[]} flights */
const idsOf = (flights) => flights.map(({ id }) => id);

/**
 * @param {unknown} typed
 * @param {string} advice
 */
const matchFlightId = (typed, advice) => matchCode(typed, { field: 'flightId', known: idsOf(FLIGHTS), advice });

/** @param {Trip} trip */
export function cartOf({ items, passengers }) {
  return { items, passengers, subtotal: passengers * items.reduce((sum, { price }) => sum + price, 0) };
}

// Buttons and tools call the same actions. A refusal throws, and changes nothing.

/** @param {unknown} flightId */
export function addFlight(flightId) {
  const { items } = getState();
  const others = FLIGHTS.filter((flight) => !items.includes(flight));
  const advice = others.length ? `You can add: ${idsOf(others).join(', ')}.` : 'Every flight is in the cart.';
  const id = matchFlightId(flightId, advice);
  const flight = others.find((other) => other.id === id);
  if (!flight) throw new Error(`Flight ${id} is already in the cart. ${advice}`);
  setState({ items: [...items, flight] });
}

/** @param {unknown} flightId */
export function removeFlight(flightId) {
  const { items } = getState();
  const advice = items.length
    ? `You can remove: ${idsOf(items).join(', ')}.`
    : 'The cart is empty: add a flight first.';
  const id = matchFlightId(flightId, advice);
  if (!idsOf(items).includes(id)) throw new Error(`Flight ${id} is not in the cart. ${advice}`);
  setState({ items: items.filter((flight) => flight.id !== id) });
}

/** @param {number} passengers */
export function setPassengers(passengers) {
  if (passengers >= MIN_PASSENGERS && passengers <= MAX_PASSENGERS) setState({ passengers });
}

/** @param {string | null} seat */
export function setSeat(seat) {
  if (seat !== getState().seat) setState({ seat });
}

export const resetTrip = () => setState(useTripStore.getInitialState());
