// The list in which problems and advice are counted.
import type { Remark } from './types.ts';

export type Explanations<Kind extends string> = Record<Kind, (reason: string) => Pick<Remark, 'message' | 'fix'>>;

/** Groups findings into one remark for each kind, tool and place, and counts them. */
export function createRemarkList<Kind extends string>(
  explanations: Explanations<Kind>,
  onFirst?: (remark: Remark<Kind>) => void,
) {
  const remarks = new Map<string, Remark<Kind>>();
  let queue = Promise.resolve();

  return {
    add(kind: Kind, tool: string, reason: string, pendingLocation: Promise<string>) {
      // Findings are queued, so that they keep their order however long each source map takes to load.
      queue = queue.then(async () => {
        const place = await pendingLocation;
        const key = JSON.stringify([kind, tool, place]);
        const remark = remarks.get(key) ?? { kind, tool, count: 0, place, ...explanations[kind](reason) };
        remarks.set(key, remark);
        if (++remark.count === 1) queueMicrotask(() => onFirst?.({ ...remark, count: 1 }));
      });
    },

    /** Forgets the findings of a kind about a tool, which have turned out to be wrong or have been repaired. */
    retract(kind: string, tool: string) {
      queue = queue.then(() => {
        for (const [key, remark] of remarks) if (remark.kind === kind && remark.tool === tool) remarks.delete(key);
      });
    },

    async all() {
      await queue;
      return structuredClone([...remarks.values()]);
    },
  };
}
