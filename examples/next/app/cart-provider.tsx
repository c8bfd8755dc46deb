'use client';
import { createContext, type Dispatch, type ReactNode, type SetStateAction, use, useState } from 'react';
import { useRegisterTool } from 'webmcp-lab';

const CartContext = createContext<[string[], Dispatch<SetStateAction<string[]>>]>([[], () => {}]);

export const useCart = () => use(CartContext);

/** It sits in the layout, so its tool outlives every navigation. */
export function CartProvider({ children }: { children: ReactNode }) {
  const cart = useState<string[]>([]);
  const [flightIds] = cart;
  useRegisterTool({
    name: 'get_cart',
    description: 'Lists the flights in the cart.',
    annotations: { readOnlyHint: true },
    handler: () => ({ flightIds }),
  });
  return <CartContext value={cart}>{children}</CartContext>;
}
