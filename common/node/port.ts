import type { Server } from 'node:net';
import { hasErrorCode } from './errors.ts';

export function parsePort(text: string): number {
  const port = /^\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  if (port <= 65535) return port;
  throw new Error(`--port takes a whole number from 0 to 65535, not "${text}".`);
}

export const isPortTaken = (error: unknown) => hasErrorCode(error, 'EADDRINUSE');

/** The port that a server is listening on. */
export function portOf(server: Server): number {
  const address = server.address();
  if (!address || typeof address === 'string') throw new Error('The server is not listening on a port.');
  return address.port;
}
