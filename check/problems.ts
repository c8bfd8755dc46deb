import type { Problem, Remark } from './types.ts';

export type Explanations<Kind extends string> = Record<Kind, (reason: string) => Pick<Remark, 'message' | 'fix'>>;

export const PROBLEMS: Explanations<Problem['kind']> = {
  churn: () => ({
    message: 'The tool was withdrawn and at once registered again, unchanged.',
    fix: 'Register again only when the name, title, description, schemas or annotations change. Compare them by value, and let execute read current state from a ref or a store. If it already does, its component was remounted, as by a new key: move the tool to a parent that stays.',
  }),
  'unhandled-rejection': (reason) => ({
    message: `Nobody caught the rejection of registerTool's promise: ${reason}`,
    fix: "Catch the promise. Ignore the rejection if your own signal has aborted, and report it otherwise. A try block without await doesn't catch it.",
  }),
  refused: (reason) => ({ message: `The registration was refused: ${reason}`, fix: fixForRefusal(reason) }),
  'hidden-error': (reason) => ({
    message: `execute threw, and a browser tells the agent only that the call failed: ${reason}`,
    fix: "Return the failure instead, as { isError: true, content: [{ type: 'text', text }] }, with a text that says what to do next.",
  }),
};

const REFUSALS: [RegExp, string][] = [
  [
    /^The tool .* is unusable/s,
    'Correct the spec as the message says. Until then the toolkit keeps it from the browser.',
  ],
  [
    /duplicate|already/i,
    "Give each tool one owner and a name of its own, and abort the registration's signal on clean-up.",
  ],
  [/^NotAllowedError/, 'Allow "tools" in the Permissions-Policy header of the page.'],
  [/tool name/i, 'Use a name of 1 to 128 ASCII letters, digits, "_", "-" and ".".'],
];

const fixForRefusal = (reason: string) =>
  REFUSALS.find(([pattern]) => pattern.test(reason))?.[1] ??
  'Give the tool a name, a description, an execute function and, if it takes input, a schema that is plain JSON.';

export const isProblemKind = (kind: string): kind is Problem['kind'] => Object.hasOwn(PROBLEMS, kind);

/** Groups findings into one remark for each kind, tool and place, and counts them. */
export function createRemarkList<Kind extends string>(
  explanations: Explanations<Kind>,
  onFirst?: (remark: Remark<Kind>) => void,
) {
  const remarks = new Map<string, Remark<Kind>>();
  let queue = Promise.resolve();

  return {
    add(kind: Kind, tool: string, reason: string, pendingPlace: Promise<string>) {
      // Findings are queued, so that they keep their order however long each source map takes to load.
      queue = queue.then(async () => {
        const place = await pendingPlace;
        const key = JSON.stringify([kind, tool, place]);
        const remark = remarks.get(key) ?? { kind, tool, count: 0, place, ...explanations[kind](reason) };
        remarks.set(key, remark);
        if (++remark.count === 1) queueMicrotask(() => onFirst?.({ ...remark, count: 1 }));
      });
    },

    async all() {
      await queue;
      return structuredClone([...remarks.values()]);
    },
  };
}
