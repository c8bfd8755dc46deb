import { Cart } from './cart';
import { OwnContextProvider } from './own-context-provider';

export default function CartPage() {
  return (
    <OwnContextProvider>
      <h1>Cart</h1>
      <Cart />
    </OwnContextProvider>
  );
}
