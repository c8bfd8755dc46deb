// What `webmcp-lab check` and the inspector say of each kind of problem.

/**
 * @typedef {'churn' | 'unhandled-rejection' | 'refused' | 'hidden-error' | 'leak' | 'old-api' | 'bad-hint' | 'crashed'
 *   | 'conflict' | 'handler-bug'} ProblemKind
 */
/** @typedef {ProblemKind | keyof typeof TOOLKIT_ADVICE} FindingKind */
/** @typedef {(reason: string) => { message: string, fix: string }} Explain */

/** An `old-api` problem is about no one tool, and has this in place of a name. */
export const OLD_NAME = 'navigator.modelContext';

/** Stands for the tool in a finding that is about all of them. */
export const WHOLE_PAGE = '(page)';

export const NO_RESPONSE = "The form's submit was prevented, but nobody called respondWith().";

/** @type {Record<ProblemKind, Explain>} */
export const PROBLEMS = {
  churn: () => ({
    message: 'The tool was withdrawn only to be registered again, unchanged.',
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
  leak: () => ({
    message:
      'The tool is still on offer after its component has unmounted, so an agent can act on a view that is gone.',
    fix: "Abort a signal in the effect's clean-up, and pass it beside the tool, not inside it: registerTool(tool, { signal }).",
  }),
  'old-api': () => ({
    message:
      'The app uses only navigator.modelContext. The browser has moved it to document.modelContext, so its agent sees no tools.',
    fix: 'Call document.modelContext.registerTool(tool, { signal }) for each tool, and abort the signal to withdraw it. That also replaces provideContext and unregisterTool.',
  }),
  'bad-hint': (reason) => ({
    message: `A hint is not a boolean: ${reason}. An agent relies on the hints to decide when to ask the person.`,
    fix: 'Write true or false, without quotes, or leave the hint out.',
  }),
  crashed: (reason) => ({
    message: `React removed the app and its components' tools, because nothing caught an error${reason ? `: ${reason}` : '.'}`,
    fix: 'Fix the error. An error boundary around the part that can fail keeps the rest of the page, and its tools.',
  }),
  conflict: () => ({
    message: 'Several components register this name, each with a tool of its own, so a call to it fails.',
    fix: 'Register one tool that takes an id, give each its own name, or set override: true on the one that should win.',
  }),
  'handler-bug': (reason) => ({
    message: `The handler has a bug, which the agent can do nothing about: ${reason}`,
    fix: 'Fix the code. If some input causes it, refuse that in the schema, or throw an error that says what to do next.',
  }),
};

/**
 * What the toolkit has dealt with, and may still be a bug.
 * @satisfies {Record<string, Explain>}
 */
export const TOOLKIT_ADVICE = {
  'handler-threw': (reason) => ({
    message: `The handler failed, and the toolkit gave the agent its message as an error result: ${reason}`,
    fix: 'If that was meant, see that the message says what to do next. If not, it is a bug in the handler.',
  }),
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

/** How V8, and after it Firefox and Safari, word the errors that only a mistake in the code can cause. */
const ENGINE_ERRORS = [
  /^Cannot ((read|set|add|create|delete) (propert|private)|destructure|use 'in' operator|assign to read only)/,
  /^Cannot (convert (undefined or null|object to primitive|a Symbol)|mix BigInt)|^Right-hand side of|^Spread syntax/,
  /is not (a function|a constructor|(async )?iterable)|(without|requires) 'new'|called on incompatible receiver/,
  /^Assignment to constant|^Illegal invocation|^Maximum call stack|^Reduce of empty array/,
  /^can't (access|assign to) property|^(undefined|null) is not an object|^too much recursion/,
];

/**
 * Whether a thrown value shows a bug. A failed `fetch` is a `TypeError` too, so the engine's words decide. Names are
 * compared, because a frame has error classes of its own.
 * @param {any} thrown
 */
export const isBug = (thrown) =>
  thrown?.name === 'ReferenceError' ||
  (/^(Type|Range|Internal)Error$/.test(thrown?.name) && ENGINE_ERRORS.some((words) => words.test(thrown.message)));

/**
 * @param {string} kind
 * @returns {kind is ProblemKind}
 */
export const isProblemKind = (kind) => Object.hasOwn(PROBLEMS, kind);

/**
 * One line of code can break many tools. Findings that differ only in their tool are shown as one, which lists them.
 * @template {{ kind: string, tool: string, place: string, message: string }} Remark
 * @param {Remark[]} remarks
 */
export function groupByCause(remarks) {
  /** @type {Map<string, [Remark, ...Remark[]]>} */
  const groups = new Map();
  for (const remark of remarks) {
    const { kind, tool, place, message } = remark;
    const key = JSON.stringify([kind, place, message.replaceAll(`"${tool}"`, '')]);
    if (!groups.get(key)?.push(remark)) groups.set(key, [remark]);
  }
  return [...groups.values()];
}
