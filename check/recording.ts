import { createLog, type MeterEvent } from '../meter/log.js';
import { LIMITS, serializeRun } from '../meter/run-format.js';
import type { ToolCounts, ToolEvent, ToolHistory } from './types.ts';

const TALLY_OF: Partial<Record<MeterEvent['type'], 'registrations' | 'aborts' | 'calls'>> = {
  register: 'registrations',
  abort: 'aborts',
  call: 'calls',
};

/** Each document counts its registrations and calls from 1. This numbers them on from the last document's. */
export function createNumbering() {
  const highest = { registration: 0, call: 0 };
  let offsets = { ...highest };
  return {
    nextContext() {
      offsets = { ...highest };
    },
    renumber(event: MeterEvent) {
      const ids = event as Partial<typeof highest>;
      for (const key of ['registration', 'call'] as const) {
        if (ids[key] === undefined) continue;
        ids[key] += offsets[key];
        highest[key] = Math.max(highest[key], ids[key]);
      }
      return event;
    },
  };
}

/** One log for all the documents that a page loads. */
export function createRecording() {
  const log = createLog();
  const tools = new Map<string, ToolHistory>();

  log.subscribe(({ index, counts, ...details }) => {
    const event = details as ToolEvent;
    if (!('tool' in event) || event.tool === undefined) return;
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

    /** Huge contracts can outgrow what the lab opens. The timeline says so when a run lacks its last events. */
    serialize(title: string) {
      for (let kept = log.events.length; ; kept >>= 1) {
        const text = serializeRun({ title, events: log.events.slice(0, kept), total: log.total });
        if (kept === 0 || Buffer.byteLength(text) <= LIMITS.fileBytes) return text;
      }
    },
  };
}
