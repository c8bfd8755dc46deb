// How long `webmcp-lab check` waits for each thing.

const VARIABLE = 'WEBMCP_LAB_TIMEOUTS';
/** A timer can't be set for more than 24 days. */
const MOST_SECONDS = 1_000_000;

/** In milliseconds. */
export const DEFAULT_TIMEOUTS = {
  /** For a dev server that is still starting. */
  server: 30_000,
  /** For the server's answer, which may have to be compiled first, and again for the load event. */
  load: 60_000,
  /** For a quiet network, and again for a first tool. An app may register it well after the load event. */
  tool: 10_000,
  /** How long to keep watching once the page has loaded and has a tool. */
  watch: 1000,
  /** A page that takes longer than this to answer counts as hung. */
  response: 20_000,
  script: 300_000,
};

export type Timeouts = typeof DEFAULT_TIMEOUTS;

/** Reads seconds from the environment, as in `WEBMCP_LAB_TIMEOUTS=server=120,tool=30`. */
export function readTimeouts(text = process.env[VARIABLE] ?? ''): Timeouts {
  const settings = text.split(',').filter((setting) => setting.trim());
  const entries = settings.map((setting) => {
    const [, name = '', seconds] = setting.toLowerCase().match(/^\s*(\w+)\s*=\s*([\d.]+)\s*s?\s*$/) ?? [];
    if (Object.hasOwn(DEFAULT_TIMEOUTS, name) && Number(seconds) > 0 && Number(seconds) <= MOST_SECONDS) {
      return [name, Number(seconds) * 1000];
    }
    const names = Object.keys(DEFAULT_TIMEOUTS).join(', ');
    throw new Error(`${VARIABLE} has "${setting.trim()}". Write seconds, as in server=120, for any of: ${names}.`);
  });
  return { ...DEFAULT_TIMEOUTS, ...Object.fromEntries(entries) };
}
