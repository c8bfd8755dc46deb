'use client';
import { useRouter } from 'next/navigation';
import { useRegisterTool } from 'webmcp-lab';
import { holdBooking } from './actions';

export default function CheckoutPage() {
  const router = useRouter();
  const openForm = () => router.push('/passenger');

  // `router.push` starts a transition, so the call answers once the new route and its tools are there.
  useRegisterTool({
    name: 'open_passenger_form',
    description: 'Opens the next step of the checkout, which offers save_passenger.',
    handler() {
      openForm();
      return { opened: '/passenger' };
    },
  });

  // The action ends in `redirect()`. Don't catch that: the toolkit tells the agent where the page has gone.
  useRegisterTool({
    name: 'hold_booking',
    description: 'Puts the booking on hold.',
    handler: () => holdBooking(),
  });

  return (
    <>
      <h1>Checkout</h1>
      <form action={holdBooking}>
        <button type="button" onClick={openForm}>
          Enter the passenger's details
        </button>
        <button type="submit">Put the booking on hold</button>
      </form>
    </>
  );
}
