'use client';
import { useGateQueue } from '../dialogs/confirm/use-gate-queue.js';
import { useRegistry } from './provider.js';

/** The calls that wait for a person, from the relay and the browser's agent alike. The app then shows them itself. */
export function useConfirmationQueue() {
  const { gate } = useRegistry('useConfirmationQueue');
  return useGateQueue(gate, gate.subscribe);
}
