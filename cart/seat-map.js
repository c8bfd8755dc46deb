/** @import { ToolHook } from '../cart-tools.js' */
import { useState } from 'react';
import { html } from '../common/ui/html.js';
import { useText } from '../common/ui/language.js';
import { Button } from '../common/ui/parts.js';
import { useWebMCPTool } from '../use-webmcp-tool.js';
import { OCCUPIED_AT_FIRST, RELEASED_LATER, SEATS, seatPrice } from './seats.js';
import { setSeat, useTripStore } from './store.js';
import { text } from './text.js';
import { matchCode, resultOrFailure } from './tool-helpers.js';

/** @param {{ useTool?: ToolHook }} props */
export function SeatPanel({ useTool = useWebMCPTool }) {
  const t = useText(text);
  const [open, setOpen] = useState(false);
  // This state outlives the map, so that closing it doesn't undo a refresh.
  const [occupied, setOccupied] = useState(OCCUPIED_AT_FIRST);
  const refresh = () => setOccupied(occupied.filter((seat) => !RELEASED_LATER.includes(seat)));

  return html`<section className="card seats" aria-labelledby="seats-title">
    <header>
      <h2 id="seats-title">${t.seatMap}</h2>
      <${Button} action=${open ? 'close-seats' : 'open-seats'} aria-expanded=${open} onClick=${() => setOpen(!open)}>
        ${open ? t.closeSeats : t.openSeats}
      <//>
    </header>
    ${open && html`<${SeatMap} useTool=${useTool} occupied=${occupied} onRefresh=${refresh} />`}
  </section>`;
}

/**
 * @param {unknown} typed
 * @param {string[]} occupied
 */
function chooseSeat(typed, occupied) {
  const advice = `Free seats: ${SEATS.filter((seat) => !occupied.includes(seat)).join(', ')}.`;
  const seat = matchCode(typed, { field: 'seat', known: SEATS, advice });
  if (occupied.includes(seat)) throw new Error(`Seat ${seat} is occupied. ${advice}`);
  setSeat(seat);
  return { seat, price: seatPrice(seat) };
}

/**
 * Owns `select_seat`, which lives exactly as long as the map is open.
 * @param {{ useTool: ToolHook, occupied: string[], onRefresh(): void }} props
 */
function SeatMap({ useTool, occupied, onRefresh }) {
  const t = useText(text);
  const chosen = useTripStore((trip) => trip.seat);

  // Each render passes a new object and a new closure, but the contract is the same, so the hook registers only once.
  useTool({
    name: 'select_seat',
    title: 'Choose a seat',
    description: 'Chooses a free seat on the open seat map and returns it with its price in US dollars.',
    inputSchema: {
      type: 'object',
      properties: { seat: { type: 'string', description: 'A row and a letter.', examples: ['12A'] } },
      required: ['seat'],
    },
    execute: (input) => resultOrFailure(() => chooseSeat(input?.seat, occupied)),
  });

  return html`<div className="cabin">
    <div className="seat-grid">
      ${SEATS.map(
        (seat) => html`<${Button}
          key=${seat}
          action=${seat === chosen ? 'clear-seat' : `seat:${seat}`}
          data-done=${seat === chosen ? `seat:${seat}` : undefined}
          aria-label="${t.seat} ${seat}${occupied.includes(seat) ? `, ${t.occupied}` : ''}"
          aria-pressed=${seat === chosen}
          unavailable=${occupied.includes(seat)}
          onClick=${() => setSeat(seat === chosen ? null : seat)}
        >${seat}<//>`,
      )}
    </div>
    <${Button} action="refresh-seats" onClick=${onRefresh}>${t.refreshSeats}<//>
  </div>`;
}
