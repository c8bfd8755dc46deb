// Fare arithmetic, off the main thread. A worker has no `document`, so it can serve a tool but not register one.
// Workers ignore import maps, so imports here are relative.
import { seatPrice } from './cart/seats.js';

/**
 * @typedef {{ prices: number[], passengers: number, seat: string | null, slow?: boolean }} FareRequest
 * @typedef {{ base: number, taxes: number, fees: number, seatPrice: number, total: number }} Fare
 * @typedef {{ type: 'quote', id: number, request: FareRequest } | { type: 'cancel', id: number }} ToWorker
 * @typedef {{ id: number, fare: Fare }} FromWorker
 */

const TAX_RATE = 0.19;
const FEE_PER_TICKET = 18;
const SLOW_DELAY_MS = 3000;

/**
 * @param {FareRequest} request
 * @returns {Fare}
 */
function priceTrip({ prices, passengers, seat }) {
  const base = passengers * prices.reduce((sum, price) => sum + price, 0);
  const taxes = Math.round(base * TAX_RATE);
  const fees = passengers * prices.length * FEE_PER_TICKET;
  return { base, taxes, fees, seatPrice: seatPrice(seat), total: base + taxes + fees + seatPrice(seat) };
}

/** @type {Map<number, ReturnType<typeof setTimeout>>} */
const delayed = new Map();

addEventListener('message', (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === 'cancel') {
    clearTimeout(delayed.get(data.id));
    delayed.delete(data.id);
    return;
  }
  const reply = () => {
    delayed.delete(data.id);
    postMessage({ id: data.id, fare: priceTrip(data.request) });
  };
  if (data.request.slow) delayed.set(data.id, setTimeout(reply, SLOW_DELAY_MS));
  else reply();
});
