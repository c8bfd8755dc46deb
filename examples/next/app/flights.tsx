'use client';
import { useRegisterTool } from 'webmcp-lab';
import { z } from 'zod';
import { useCart } from './cart-provider';

const schema = z.object({ flightId: z.string().trim().toUpperCase().describe('For example IB-6584.') });

export function Flights({ flightIds }: { flightIds: string[] }) {
  const [cart, setCart] = useCart();
  const add = (flightId: string) => setCart((current) => [...new Set(current).add(flightId)]);

  useRegisterTool({
    name: 'add_flight',
    description: 'Adds a flight to the cart.',
    schema,
    handler({ flightId }) {
      if (!flightIds.includes(flightId)) throw new Error(`No flight ${flightId}. Choose from ${flightIds.join(', ')}.`);
      add(flightId);
      return { added: flightId };
    },
  });

  return (
    <ul>
      {flightIds.map((flightId) => (
        <li key={flightId}>
          <button type="button" disabled={cart.includes(flightId)} onClick={() => add(flightId)}>
            {cart.includes(flightId) ? `${flightId} is in the cart` : `Add ${flightId}`}
          </button>
        </li>
      ))}
    </ul>
  );
}
