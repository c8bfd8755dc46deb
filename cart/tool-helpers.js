// What the trip's tools share: reading a code that an agent typed, and reporting a failure.

const LONGEST_INPUT = 40;

/** @param {string} code */
const simplify = (code) =>
  code
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[\s\p{Pd}]/gu, '');

/**
 * Finds the flight or seat that somebody typed, whatever its case, spaces and dashes.
 * @param {unknown} typed
 * @param {{ field: string, known: readonly string[], advice: string }} expected
 * @throws {Error} with a message that says what would work
 */
export function matchCode(typed, { field, known, advice }) {
  if (typed === undefined) throw new Error(`"${field}" is missing. ${advice}`);
  if (typeof typed !== 'string') throw new Error(`"${field}" must be a string. ${advice}`);
  const code = typed.trim();
  if (code.length > LONGEST_INPUT) throw new Error(`"${field}" is over ${LONGEST_INPUT} characters long. ${advice}`);
  const match = known.find((candidate) => simplify(candidate) === simplify(code));
  if (match === undefined) throw new Error(`Unknown ${field} "${code}". ${advice}`);
  return match;
}

/**
 * A caller can abort with any reason, so what is thrown isn't always an Error.
 * @param {unknown} thrown
 */
export const toError = (thrown) => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/**
 * The browser hides a thrown error's message from the agent, so a tool reports a failure as a result.
 * @template Result
 * @param {() => Result} work
 */
export async function resultOrFailure(work) {
  try {
    return await work();
  } catch (error) {
    const { name, message } = toError(error);
    return { isError: true, content: [{ type: 'text', text: name === 'Error' ? message : `${name}: ${message}` }] };
  }
}
