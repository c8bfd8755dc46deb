'use client';
import { useActionState } from 'react';
import { useFormTool } from 'webmcp-lab';
import { saveBags } from './actions';

export default function BagsPage() {
  const [state, formAction] = useActionState(saveBags, {});
  const form = useFormTool({
    name: 'save_bags',
    description: 'Saves the number of checked bags.',
    autoSubmit: true,
    // This is read once the action has ended. An Error tells the agent that the action refused.
    getResult: () => (state.error ? new Error(state.error) : { bags: state.bags }),
  });

  return (
    <form {...form} action={formAction}>
      <h1>Bags</h1>
      <label>
        Checked bags <input name="bags" type="number" min={0} required />
      </label>
      <label>
        <input type="checkbox" name="checkout" /> Then go to the checkout
      </label>
      <button type="submit">Save</button>
      <output>{state.error ?? (state.bags !== undefined && `Checked bags: ${state.bags}.`)}</output>
    </form>
  );
}
