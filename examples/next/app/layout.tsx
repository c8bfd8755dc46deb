// A server component. The provider marks itself as client code, so it needs no wrapper.
import Link from 'next/link';
import type { ReactNode } from 'react';
import { WebMCPProvider } from 'webmcp-lab';
import { CartProvider } from './cart-provider';
import { ToolList } from './tool-list';
import './style.css';

export const metadata = { title: 'WebMCP in Next.js', icons: 'data:,' };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>
        <WebMCPProvider>
          <nav>
            <Link href="/">Flights</Link>
            <Link href="/cart">Cart</Link>
            <Link href="/bags">Bags</Link>
            <Link href="/checkout">Checkout</Link>
          </nav>
          <CartProvider>
            <main>{children}</main>
          </CartProvider>
          <ToolList />
        </WebMCPProvider>
      </body>
    </html>
  );
}
