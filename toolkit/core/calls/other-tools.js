// Asks for confirmation before calling a tool that was registered outside the toolkit. Such a call is in no queue,
// because nothing says when its writes have been committed.
/** @import { ConsentRule, ToolCallOptions, ToolSource } from '../types.ts' */
import { cancelled, toCallError, unknownTool } from '../errors.js';
import { copyJson } from '../json.js';
import { copyInput } from '../schema/input.js';
import { assertRoomForPrompt, createConsent, summaryChanged, toShown, waitForSummary } from './consent.js';
import { readInput } from './validate.js';

/**
 * @param {ToolSource} source
 * @param {string} name
 * @param {unknown} input
 * @param {ToolCallOptions} options
 * @param {ConsentRule} rule
 * @param {number} sentAt
 */
export async function askAndCall(source, name, input, options, rule, sentAt) {
  async function findContract() {
    const contract = (await source.list()).find((tool) => tool?.name === name);
    if (!contract) throw unknownTool(name);
    return contract;
  }

  /** @type {(() => void) | undefined} */
  let stopCounting;
  try {
    if (!(await findContract()).mutation) return await source.call(name, input, { ...options, approval: null });
    assertRoomForPrompt(rule.prompts.count());
    stopCounting = rule.prompts.expect();
    // The input is copied, so that the caller can't change it after the person has seen it.
    let args = copyInput(input);
    const describe = async () => {
      const contract = copyJson(await findContract());
      const summary = await waitForSummary(name, source.summarize?.(name, args));
      // A source that can summarize has judged the input itself, perhaps by rules that its contract can't express.
      const read = await readInput(args, contract).catch((error) => (source.summarize ? null : Promise.reject(error)));
      args = read?.json ?? args;
      return toShown(contract, summary, args);
    };
    const consent = createConsent(name, rule, { ...options, onOpen: stopCounting });
    for (let shown = await describe(); !consent.covers(shown); shown = await describe()) await consent.ask(shown);
    if (options.signal?.aborted) throw cancelled(name, options.signal);
    options.onStatus?.('running');
    // The source may pass the call on to a registry, which checks the approval again when the call's turn has come.
    const confirm = async () => {
      if (!consent.covers(await describe())) throw summaryChanged(name);
    };
    return await source.call(name, args, { ...options, approval: { sentAt, confirm } });
  } catch (thrown) {
    throw toCallError(name, thrown);
  } finally {
    stopCounting?.();
  }
}
