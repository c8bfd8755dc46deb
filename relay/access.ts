import type { IncomingMessage } from 'node:http';
import { localhostAllowedHostnames, validateHostHeader, validateOriginHeader } from '@modelcontextprotocol/server';

export const UNKNOWN_TOKEN = 'The token is missing, wrong or expired. Copy the current one from the page.';

/** An origin as people type it, such as `HTTPS://Example.com/app/`, in the form that a browser sends. */
export function parseOrigin(text: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.hostname.includes('*')) return url.origin;
  throw new Error(`--allow-origin takes one origin, such as https://example.com, not "${text}".`);
}

/**
 * The reason to refuse a request, or undefined if it is allowed.
 * The Host check stops DNS rebinding, and the Origin check stops other sites' pages.
 */
export function forbiddenBecause({ headers: { host, origin } }: IncomingMessage, allowedOrigins: string[]) {
  const loopback = localhostAllowedHostnames();
  if (!validateHostHeader(host, loopback).ok) return 'The relay answers only to localhost and 127.0.0.1.';
  if (validateOriginHeader(origin, loopback).ok || allowedOrigins.includes(String(origin))) return undefined;
  return 'This origin is not allowed. To let it in, start the relay with --allow-origin.';
}

export const bearerToken = ({ headers }: IncomingMessage) =>
  headers.authorization?.match(/^bearer\s+(\S+)$/i)?.[1] ?? '';
