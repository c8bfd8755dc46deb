/** @import { ToolHook } from '../cart-tools.js' */
/** @import { Flight, Trip } from './store.js' */
import { Fragment, memo, useRef } from 'react';
import { useContractCartTools } from '../cart-tools.js';
import { html } from '../common/ui/html.js';
import { useText } from '../common/ui/language.js';
import { Button } from '../common/ui/parts.js';
import { useWebMCPTool } from '../use-webmcp-tool.js';
import {
  addFlight,
  cartOf,
  FLIGHTS,
  formatPrice,
  MAX_PASSENGERS,
  MIN_PASSENGERS,
  removeFlight,
  setPassengers,
  setSeat,
  useTripStore,
} from './store.js';
import { text } from './text.js';

/**
 * Owns the four cart tools. Only its children read the language, so a change of language registers nothing.
 * @param {{ useTool?: ToolHook, useCartTools?: (useTool: ToolHook) => void }} props
 */
export function TripCart({ useTool = useWebMCPTool, useCartTools = useContractCartTools }) {
  const trip = useTripStore();
  useCartTools(useTool);
  return html`<${Fragment}><${FlightList} chosen=${trip.items} /><${Cart} trip=${trip} /><//>`;
}

/** @param {{ chosen: readonly Flight[] }} props */
function FlightList({ chosen }) {
  const t = useText(text);
  return html`<section className="card flights" aria-labelledby="flights-title">
    <header><h2 id="flights-title">${t.flights}</h2><span className="muted">${t.perPassenger}</span></header>
    <ul>
      ${FLIGHTS.map((flight) => html`<${MemoFlightRow} key=${flight.id} flight=${flight} inCart=${chosen.includes(flight)} />`)}
    </ul>
  </section>`;
}

/** @param {{ flight: Flight, inCart: boolean }} props */
function FlightRow({ flight, inCart }) {
  const t = useText(text);
  const { id, airline, departs, arrives, stops, price } = flight;
  return html`<li>
    <span><b>${id}</b><small>${airline}</small></span>
    <span><span>${departs}–${arrives}<sup title=${t.nextDay}>+1</sup></span><small>${t.stops(stops)}</small></span>
    <b>${formatPrice(price)}</b>
    <${Button} action="add:${id}" aria-label="${t.add} ${id}" unavailable=${inCart} onClick=${() => addFlight(id)}>
      ${t.add}
    <//>
  </li>`;
}

/** A change of the cart concerns one flight at most, so the other rows needn't render. */
const MemoFlightRow = memo(FlightRow);

/** @param {{ trip: Trip }} props */
function Cart({ trip }) {
  const t = useText(text);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const { items, passengers, subtotal } = cartOf(trip);

  /** @param {() => void} change */
  function takeOut(change) {
    // The focused button is about to be removed, so the focus moves to the cart's heading.
    if (heading.current?.closest('section')?.matches(':focus-within')) heading.current.focus({ preventScroll: true });
    change();
  }
  /** @param {string} id */
  const remove = (id) => takeOut(() => removeFlight(id));
  const clearSeat = () => takeOut(() => setSeat(null));

  return html`<section className="card cart" aria-labelledby="cart-title">
    <header><h2 id="cart-title" tabIndex="-1" ref=${heading}>${t.cart}</h2></header>
    ${items.length === 0 && html`<p className="muted">${t.emptyCart}</p>`}
    <ul>
      ${items.map(
        ({ id, price }) => html`<li key=${id} data-cart-item=${id}>
          <b>${id}</b><span>${formatPrice(price)}</span>
          <${Button} action="remove:${id}" aria-label="${t.remove} ${id}" onClick=${() => remove(id)}>${t.remove}<//>
        </li>`,
      )}
    </ul>
    <dl className="figures">
      <dt>${t.passengers}</dt>
      <${PassengerStepper} passengers=${passengers} />
      <dt>${t.seat}</dt>
      <dd className="seat">
        <span data-cart="seat">${trip.seat ?? '–'}</span>
        ${trip.seat && html`<${Button} action="clear-seat" aria-label=${t.clearSeat} onClick=${clearSeat}>${t.clear}<//>`}
      </dd>
      <dt className="sum">${t.subtotal}</dt>
      <dd className="sum" data-cart="subtotal">${formatPrice(subtotal)}</dd>
    </dl>
  </section>`;
}

/** @param {{ passengers: number }} props */
function PassengerStepper({ passengers }) {
  const t = useText(text);
  return html`<dd className="stepper">
    <${Button}
      action="remove-passenger"
      aria-label=${t.removePassenger}
      unavailable=${passengers === MIN_PASSENGERS}
      onClick=${() => setPassengers(passengers - 1)}
    >−<//>
    <b data-cart="passengers">${passengers}</b>
    <${Button}
      action="add-passenger"
      aria-label=${t.addPassenger}
      unavailable=${passengers === MAX_PASSENGERS}
      onClick=${() => setPassengers(passengers + 1)}
    >+<//>
  </dd>`;
}
