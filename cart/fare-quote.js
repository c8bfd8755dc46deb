/** @import { ToolHook } from '../cart-tools.js' */
/** @import { FareClient } from '../fare-client.js' */
/** @import { Fare } from '../fare-worker.js' */
/** @import { Trip } from './store.js' */
import { Fragment, useEffect, useRef, useState } from 'react';
import { html } from '../common/ui/html.js';
import { useText } from '../common/ui/language.js';
import { Button, keysOf } from '../common/ui/parts.js';
import { createFareClient } from '../fare-client.js';
import { useWebMCPTool } from '../use-webmcp-tool.js';
import { formatPrice, useTripStore } from './store.js';
import { text } from './text.js';
import { resultOrFailure, toError } from './tool-helpers.js';

/**
 * A quote for a trip. While it has neither a fare nor an error, the worker hasn't answered yet.
 * @typedef {{ trip: Trip, fare?: Fare, error?: Error }} Quote
 */

/**
 * Owns `quote_fare`, and the worker behind it.
 * @param {{ useTool?: ToolHook }} props
 */
export function FareQuote({ useTool = useWebMCPTool }) {
  const t = useText(text);
  const [slow, setSlow] = useState(false);
  const [quote, setQuote] = useState(/** @type {Quote | null} */ (null));
  // A new quote doesn't clear this, because the note about a late reply might then vanish before anyone reads it.
  const [lateReply, setLateReply] = useState(/** @type {number | null} */ (null));
  const client = useRef(/** @type {FareClient | null} */ (null));

  useEffect(() => {
    client.current = createFareClient({ onLateReply: setLateReply });
    return client.current.close;
  }, []);

  /** @param {AbortSignal} [signal] */
  async function requestQuote(signal) {
    const trip = useTripStore.getState();
    const asked = { trip };
    /**
     * Shows the outcome, unless a newer request has been made since.
     * @param {Omit<Quote, 'trip'>} outcome
     */
    const show = (outcome) => setQuote((shown) => (shown === asked ? { trip, ...outcome } : shown));
    setQuote(asked);
    try {
      const prices = trip.items.map(({ price }) => price);
      if (prices.length === 0) throw new Error('The cart is empty, so there is nothing to quote. Add a flight first.');
      const { passengers, seat } = trip;
      const fare = await client.current?.quote({ prices, passengers, seat, slow }, { signal });
      show({ fare });
      return fare;
    } catch (error) {
      show({ error: toError(error) });
      throw error;
    }
  }

  useTool({
    name: 'quote_fare',
    title: 'Quote the fare',
    description: 'Prices the cart in US dollars: base fare, taxes, fees, seat price and total.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    execute: (_input, options) => resultOrFailure(() => requestQuote(options?.signal)),
  });

  return html`<section className="card quote" aria-labelledby="quote-title">
    <header>
      <h2 id="quote-title">${t.quote}</h2>
      <${Button} action="quote" onClick=${() => resultOrFailure(requestQuote)}>${t.getQuote}<//>
    </header>
    <label className="check">
      <input type="checkbox" data-action="toggle-slow" checked=${slow} onChange=${() => setSlow(!slow)} />
      ${t.slowWorker}
    </label>
    <div aria-live="polite" aria-atomic="true">${quote && html`<${QuoteOutcome} ...${quote} />`}</div>
    ${lateReply !== null && html`<p className="muted">${t.lateReply(lateReply)}</p>`}
  </section>`;
}

/** @param {Quote} props */
function QuoteOutcome({ trip, fare, error }) {
  const t = useText(text);
  const isOutdated = useTripStore((current) => current !== trip);
  if (error?.name === 'AbortError') return null;
  if (isOutdated) return html`<p className="muted">${t.outdated}</p>`;
  if (trip.items.length === 0) return html`<p className="muted">${t.nothingToQuote}</p>`;
  if (error) return html`<p className="bad">${error.name === 'TimeoutError' ? t.timedOut : t.failed}</p>`;
  if (!fare) return html`<p className="muted">${t.waiting}</p>`;

  const lines = keysOf(t.fare);
  return html`<dl className="figures">
    ${lines.map((line) => {
      const className = line === 'total' ? 'sum' : undefined;
      return html`<${Fragment} key=${line}>
        <dt className=${className}>${t.fare[line]}</dt>
        <dd className=${className}>${formatPrice(fare[line])}</dd>
      <//>`;
    })}
  </dl>`;
}
