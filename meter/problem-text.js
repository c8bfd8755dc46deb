// What `webmcp-lab check` and the inspector say of each kind of problem.

/** @typedef {'churn' | 'unhandled-rejection' | 'refused' | 'hidden-error'} ProblemKind */

export const NO_RESPONSE = "The form's submit was prevented, but nobody called respondWith().";

/** @type {Record<ProblemKind, (reason: string) => { message: string, fix: string }>} */
export const PROBLEMS = {
  churn: () => ({
    message: 'The tool was withdrawn and at once registered again, unchanged.',
    fix: 'Register again only when the name, title, description, schemas or annotations change. Compare them by value, and let execute read current state from a ref or a store. If it already does, its component was remounted, as by a new key or by being defined inside a render: move the tool to a parent that stays.',
  }),
  'unhandled-rejection': (reason) => ({
    message: `Nobody caught the rejection of registerTool's promise: ${reason}`,
    fix: "Catch the promise. Ignore the rejection if your own signal has aborted, and report it otherwise. A try block without await doesn't catch it.",
  }),
  refused: (reason) => ({ message: `The registration was refused: ${reason}`, fix: fixForRefusal(reason) }),
  'hidden-error': (reason) =>
    reason === NO_RESPONSE
      ? {
          message: `${reason} So the agent's call fails, although the page may have acted on it.`,
          fix: 'Call respondWith(promise) on the submit event. In React it is on event.nativeEvent; or use useFormTool.',
        }
      : {
          message: `execute threw, and a browser tells the agent only that the call failed: ${reason}`,
          fix: "Return the failure instead, as { isError: true, content: [{ type: 'text', text }] }, with a text that says what to do next.",
        },
};

/** @type {[RegExp, string][]} */
const REFUSALS = [
  [
    /^The tool .* is unusable/s,
    'Correct the spec as the message says. Until then the toolkit keeps it from the browser.',
  ],
  [/no tooldescription/, 'Add a tooldescription that says what submitting the form does.'],
  [
    /duplicate|already/i,
    "Give each tool one owner and a name of its own, and abort the registration's signal on clean-up.",
  ],
  [/^NotAllowedError/, 'Allow "tools" in the Permissions-Policy header of the page.'],
  [/tool name/i, 'Use a name of 1 to 128 ASCII letters, digits, "_", "-" and ".".'],
];

/** @param {string} reason */
const fixForRefusal = (reason) =>
  REFUSALS.find(([pattern]) => pattern.test(reason))?.[1] ??
  'Give the tool a name, a description, an execute function and, if it takes input, a schema that is plain JSON.';

/**
 * @param {string} kind
 * @returns {kind is ProblemKind}
 */
export const isProblemKind = (kind) => Object.hasOwn(PROBLEMS, kind);
