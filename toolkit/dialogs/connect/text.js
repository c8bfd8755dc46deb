import { PROMPT_ENGLISH } from '../confirm/text.js';

/** Every word that the components show. Each component takes a `text` prop that can replace any of these. */
export const ENGLISH = {
  disconnected: 'Not connected',
  reconnecting: 'Connecting…',
  ready: 'Waiting for an agent',
  connected: 'Agent connected',
  standby: 'A newer tab takes the calls',
  takeCalls: 'Take the calls back',

  connectTitle: 'Connect an agent',
  intro: "A relay on your computer lets an MCP client call this page's tools. Start it in a terminal:",
  startCommand: (/** @type {string} */ flags) => `npx webmcp-lab relay ${flags}`.trim(),
  connect: 'Connect',
  retry: 'Try now',
  stop: 'Stop trying',
  endPairing: 'End pairing',
  close: 'Close',

  badAddress: (/** @type {string} */ address) => `"${address}" is not an address such as http://127.0.0.1:7331.`,
  unreachable: (/** @type {string} */ url) => `No relay answers at ${url}. Start one, and this page will find it.`,
  timedOut: (/** @type {string} */ url) =>
    `No relay answers at ${url}: the connection hangs. If the relay is suspended, resume or restart it.`,
  blocked:
    'The browser blocks this site from reaching programs on your computer. ' +
    "Allow local network access in the site's settings (HTTPS only), or open the page from localhost.",
  wrongOrigin: (/** @type {string} */ url) =>
    `Something answers at ${url}, but not to this site. If it is the relay, restart it with this command.`,
  refused: (/** @type {string} */ reason) => `The relay refused this page: ${reason}`,
  ended: 'The pairing has ended. Connect again, then give your client the new token.',
  revocationPending:
    "The relay couldn't be reached, so the old token isn't revoked yet. " +
    'This page will revoke it as soon as the relay is back. Keep it open, or open it again then.',
  unlisted: "These tools are missing from your client's list:",

  chooseClient: 'Add this page to your MCP client',
  otherClient: 'Other (HTTP)',
  commandClient: 'Other (stdio)',
  addToClaudeCode: 'Run this in the folder where you use Claude Code:',
  addToCursor: 'Add this to ~/.cursor/mcp.json:',
  tooLongForCursor: (/** @type {number} */ limit) =>
    `Cursor may leave out these tools, because the server's name and the tool's together pass ${limit} characters. ` +
    "Shorten the server's name in this setup, or rename the tools:",
  tooLongWithPrefix: (/** @type {string} */ prefix, /** @type {number} */ limit) =>
    `With a prefix such as "${prefix}", these tools' names pass ${limit} characters, and a model's provider may then ` +
    "refuse every request. Shorten the server's name in your client, or rename the tools:",
  addToCodex: 'Add this to ~/.codex/config.toml:',
  addToGemini: 'Add this to ~/.gemini/settings.json:',
  addToOpencode: 'Add this to ~/.config/opencode/opencode.json:',
  overStdio: 'Launch a command (stdio) instead of using HTTP',
  leavesAskingToPage:
    "With this setup the client doesn't ask before a call. The page still asks for those that need approval.",
  addToVsCode: 'Run "MCP: Open User Configuration" and add this:',
  addOverHttp: 'Add a Streamable HTTP server with this address and header:',
  addOverStdio: 'For a client that can only launch a command, such as Claude Desktop:',
  keepSecret: "Whoever has this token can call the page's tools, so keep it out of version control.",
  copy: 'Copy',
  copied: 'Copied',
  copyFailed: 'Selected. Copy it with the keyboard.',

  ...PROMPT_ENGLISH,
};

/** @typedef {typeof ENGLISH} ConnectText */
