// Counts what the page has found: one remark for each kind, tool and place.
import { PROBLEMS, TOOLKIT_ADVICE } from '../meter/problem-text.js';
import type { Finding } from './page/messages.ts';
import type { Remark } from './types.ts';

const EXPLANATIONS = { ...PROBLEMS, ...TOOLKIT_ADVICE };

export function createFindingList(onFirst: (remark: Remark) => void) {
  const remarks = new Map<string, Remark>();
  let queue = Promise.resolve();

  return {
    add({ kind, tool, reason }: Finding, pendingLocation: Promise<string>) {
      // Findings are queued, so that they keep their order however long each source map takes to load.
      queue = queue.then(async () => {
        const place = await pendingLocation;
        const key = JSON.stringify([kind, tool, place]);
        const remark = remarks.get(key) ?? { kind, tool, count: 0, place, ...EXPLANATIONS[kind](reason) };
        remarks.set(key, remark);
        if (++remark.count === 1) queueMicrotask(() => onFirst({ ...remark, count: 1 }));
      });
    },

    /** Forgets the findings of a kind about a tool, which have turned out to be wrong or have been repaired. */
    retract({ kind, tool }: Pick<Finding, 'kind' | 'tool'>) {
      queue = queue.then(() => {
        for (const [key, remark] of remarks) if (remark.kind === kind && remark.tool === tool) remarks.delete(key);
      });
    },

    all: () => queue.then(() => structuredClone([...remarks.values()])),
  };
}
