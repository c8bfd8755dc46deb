'use client';
import { useState } from 'react';
import { useFormTool } from 'webmcp-lab';
import { savePassenger } from './actions';

export default function PassengerPage() {
  const [status, setStatus] = useState('');
  const form = useFormTool({
    name: 'save_passenger',
    description: "Saves the passenger's details.",
    autoSubmit: true,
    async onSubmit({ formData, agentInvoked, currentTarget }) {
      const saved = await savePassenger(formData);
      setStatus(saved.error ?? `Saved ${saved.passport}.`);
      if (saved.error && agentInvoked) throw new Error(saved.error);
      if (!saved.error) currentTarget.reset();
      return saved;
    },
  });

  return (
    <form {...form}>
      <h1>Passenger</h1>
      <label>
        Passport number <input name="passport" required />
      </label>
      <label>
        <input type="checkbox" name="wheelchair" /> Needs a wheelchair
      </label>
      <button type="submit">Save</button>
      <output>{status}</output>
    </form>
  );
}
