// What a client is told when it connects. Some show their model nothing else of the server until it looks for a tool.

import { CALL_TOOL, catalogOf, type Era, LIST_TOOL } from './mcp-tools.ts';
import type { Listing } from './page.ts';

const NAMES_SHOWN = 20;
const TITLE_LENGTH = 60;

/** Clients give instructions more weight than a tool's text, so only a short, quoted title and strict names get in. */
function describePage({ title, tools }: Listing, era: Era) {
  if (tools.length === 0) return [];
  const { described } = catalogOf(tools, era);
  const names = described.slice(0, NAMES_SHOWN).map(({ name }) => name);
  const more = described.length > NAMES_SHOWN ? ` and ${described.length - NAMES_SHOWN} more` : '';
  const page = title ? JSON.stringify(title.slice(0, TITLE_LENGTH).toWellFormed()) : 'it';
  return [`When you connected, ${page} offered ${names.join(', ')}${more}.`];
}

/** Codex shows only the first 250 characters or so, so the order matters. */
export const instructionsFor = (listing: Listing, era: Era) =>
  [
    `Start with ${LIST_TOOL.name} to use the web page in the user's browser.`,
    ...describePage(listing, era),
    `The page's tools can change, and ${CALL_TOOL.name} runs any of them.`,
    'Some calls wait for the user to approve them in the page.',
  ].join(' ');
