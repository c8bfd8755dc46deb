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
