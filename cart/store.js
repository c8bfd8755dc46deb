// The flights on offer, and the trip that is being put together.
import { create } from 'zustand';
import { matchCode } from './tool-helpers.js';

/**
 * @typedef {object} Flight
 * @property {string} id
 * @property {string} airline
 * @property {string} departs Local time in Bogotá.
 * @property {string} arrives Local time in Madrid, the next day.
 * @property {number} stops
 * @property {number} price US dollars a passenger.
 */

export const ROUTE = { from: 'BOG', to: 'MAD' };

/**
 * Made-up schedules and fares.
 * @type {readonly Flight[]}
 */
export const FLIGHTS = [
  { id: 'IB-6584', airline: 'Iberia', departs: '18:10', arrives: '09:55', stops: 0, price: 742 },
  { id: 'AV-010', airline: 'Avianca', departs: '21:35', arrives: '13:20', stops: 0, price: 689 },
  { id: 'UX-194', airline: 'Air Europa', departs: '20:15', arrives: '12:05', stops: 0, price: 655 },
  { id: 'AF-435', airline: 'Air France', departs: '17:40', arrives: '14:30', stops: 1, price: 618 },
  { id: 'LH-543', airline: 'Lufthansa', departs: '23:05', arrives: '20:45', stops: 1, price: 704 },
  { id: 'KL-741', airline: 'KLM', departs: '16:25', arrives: '15:50', stops: 2, price: 577 },
];

/** @param {number} dollars */
export const formatPrice = (dollars) => `$${dollars}`;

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
