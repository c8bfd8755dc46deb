// The log that Node keeps of a page, and the file that it is saved in.
import { open } from 'node:fs/promises';
import { createLog } from '../meter/log.js';
import { LIMITS, serializeRun } from '../meter/run-format.js';
import type { HostEvent, LogEvent, MeterEvent } from '../meter/types.ts';
import { shapeOf, showUrls } from './page/redact.js';
import type { ToolCounts, ToolHistory } from './types.ts';

const TALLY_OF: Partial<Record<MeterEvent['type'], 'registrations' | 'aborts' | 'calls'>> = {
  register: 'registrations',
  abort: 'aborts',
  call: 'calls',
};

/**
 * Each document numbers its registrations and calls from 1. This shifts those ids, so that they stay unique across
 * navigations.
 */
export function createNumbering() {
  const highest = { registration: 0, call: 0 };
  let offsets = { ...highest };

  function shift(kind: keyof typeof highest, id: number) {
    highest[kind] = Math.max(highest[kind], id + offsets[kind]);
    return id + offsets[kind];
  }

  return {
    nextContext() {
      offsets = { ...highest };
    },
    renumber(event: MeterEvent | HostEvent) {
      if ('registration' in event) event.registration &&= shift('registration', event.registration);
      if ('replaces' in event) event.replaces &&= shift('registration', event.replaces);
      if ('call' in event) event.call = shift('call', event.call);
      return event;
    },
  };
}

function withoutValues(event: LogEvent): LogEvent {
  if (event.type === 'call') return { ...event, input: shapeOf(event.input) };
  return event.type === 'result' ? { ...event, output: shapeOf(event.output) } : event;
}

/** Writes a file that only its owner can read, even if it was there before. */
export async function writePrivately(path: string, text: string) {
  const file = await open(path, 'w', 0o600);
  try {
    // The path may be a device, such as /dev/null.
    if ((await file.stat()).isFile()) await file.chmod(0o600);
    await file.writeFile(text);
  } finally {
    await file.close();
  }
}

/** Keeps one log, and a history for each tool, across all the documents that a page loads. */
export function createRecording() {
  const log = createLog();
  const tools = new Map<string, ToolHistory>();

  log.subscribe(({ index, counts, ...event }) => {
    if (event.type === 'closure' || event.type === 'fault' || !('tool' in event) || event.tool === undefined) return;
    const history = tools.get(event.tool) ?? { registrations: 0, aborts: 0, calls: 0, events: [] };
    tools.set(event.tool, history);
    const tally = TALLY_OF[event.type];
    if (tally) history[tally]++;
    if (index < log.events.length) history.events.push(event);
  });

  return {
    append: log.append,
    history: () => structuredClone(Object.fromEntries(tools)),

    counts(): ToolCounts {
      const { commits, ...seenFromOutside } = log.counts;
      return seenFromOutside;
    },

    /**
     * Drops events from the end until the file is small enough for the lab to open. The timeline tells the user when a
     * run is incomplete.
     */
    serialize(title: string, recordValues = false) {
      const run = {
        title: showUrls(title, recordValues),
        events: recordValues ? log.events : log.events.map(withoutValues),
      };
      for (let kept = log.events.length; ; kept >>= 1) {
        const text = serializeRun({ ...run, events: run.events.slice(0, kept), total: log.total });
        if (kept === 0 || Buffer.byteLength(text) <= LIMITS.fileBytes) return text;
      }
    },
  };
}
