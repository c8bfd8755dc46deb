'use client';
import { useRouter } from 'next/navigation';
import { useTransition } from 'react';
import { useRegisterTool, useToolsPending } from 'webmcp-lab';

export default function CheckoutPage() {
  const router = useRouter();
  const [isNavigating, startNavigation] = useTransition();
  const openForm = () => startNavigation(() => router.push('/passenger'));
  // A call waits two seconds for a transition by itself. This lets it wait for a slower server too.
  useToolsPending(isNavigating);

  useRegisterTool({
    name: 'open_passenger_form',
    description: 'Opens the next step of the checkout, which offers save_passenger.',
    handler() {
      openForm();
      return { opened: '/passenger' };
    },
  });

  return (
    <>
      <h1>Checkout</h1>
      <button type="button" onClick={openForm}>
        Enter the passenger's details
      </button>
    </>
  );
}
