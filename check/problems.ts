import type { Finding, Problem } from './types.ts';

const ADVICE: Record<Problem['kind'], (reason: string) => Pick<Problem, 'message' | 'fix'>> = {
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
    /duplicate|already/i,
    "Give each tool one owner and a name of its own, and abort the registration's signal on clean-up.",
  ],
  [/^NotAllowedError/, 'Allow "tools" in the Permissions-Policy header of the page.'],
  [/tool name/i, 'Use a name of 1 to 128 ASCII letters, digits, "_", "-" and ".".'],
];

const fixForRefusal = (reason: string) =>
  REFUSALS.find(([pattern]) => pattern.test(reason))?.[1] ??
  'Give the tool a name, a description, an execute function and, if it takes input, a schema that is plain JSON.';

/** Groups findings into one problem for each kind, tool and place, and counts them. */
export function createProblemList(onProblem?: (problem: Problem) => void) {
  const problems = new Map<string, Problem>();
  let queue = Promise.resolve();

  return {
    add({ kind, tool, reason }: Finding, pendingPlace: Promise<string>) {
      // Findings are queued, so that they keep their order however long each source map takes to load.
      queue = queue.then(async () => {
        const place = await pendingPlace;
        const key = JSON.stringify([kind, tool, place]);
        const problem = problems.get(key) ?? { kind, tool, count: 0, place, ...ADVICE[kind](reason) };
        problems.set(key, problem);
        if (++problem.count === 1) queueMicrotask(() => onProblem?.({ ...problem, count: 1 }));
      });
    },

    async all() {
      await queue;
      return structuredClone([...problems.values()]);
    },
  };
}
