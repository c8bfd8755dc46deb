'use client';
import { useWebMCPTool } from 'webmcp-lab';
import { useCart } from '../cart-provider';

export function Cart() {
  const [flightIds, setCart] = useCart();

  useWebMCPTool({
    name: 'clear_cart',
    description: 'Removes every flight from the cart.',
    execute() {
      setCart([]);
      return { removed: flightIds };
    },
  });

  return <p>{flightIds.join(', ') || 'The cart is empty.'}</p>;
}
