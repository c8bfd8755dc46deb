// All that only a call needs. `load-calls.js` downloads it once somebody could call a tool.
/** @import { Owner } from '../owners.js' */
/** @import { Prompts, ToolContract, ToolSource } from '../types.ts' */
/** @import { CallHost, SentCall, Shared } from './types.ts' */
import { asksForItself } from '../behind-tools.js';
import { unknownTool } from '../errors.js';
import { runCall } from './call.js';
import { prefetch } from './downloads.js';
import { startWatchingForLeaving } from './leaving.js';
import { isWriting } from './queues.js';
import { keepListed } from './suspense.js';
import { readInput } from './validate.js';

export { askAndCall } from './other-tools.js';
export { readInput };

/** @param {CallHost} host */
export function createCallRunner(host) {
  const { owners, gate, report } = host;
  /** @type {Shared} */
  const shared = {
    ...host,
    queues: new Map(),
    writes: new Set(),
    readers: new Map(),
    keptListed: new Map(),
    framesAwaited: 0,
    lastFrameNumber: 0,
  };

  function prefetchForTools() {
    prefetch(
      owners.listContracts().flatMap(({ name }) => owners.getOwner(name) ?? []),
      gate,
    );
  }
  startWatchingForLeaving();
  prefetchForTools();
  host.subscribe(prefetchForTools);

  return {
    /** @param {SentCall} call */
    run: (call) => runCall(call, shared),

    /**
     * @param {Owner} owner
     * @param {() => void} unlist
     */
    keepsListed(owner, unlist) {
      if (!isWriting(shared)) return false;
      keepListed(shared, owner, unlist);
      return true;
    },

    /**
     * Validates a call's input, and gives its `confirmationSummary`.
     * @param {string} name
     * @param {unknown} input
     */
    async summarize(name, input) {
      const owner = owners.getOwner(name);
      if (!owner) throw unknownTool(name);
      const { args } = await readInput(input, owner.contract, owner.spec, report);
      return owner.spec.confirmationSummary?.(args);
    },
  };
}

/** A source gives the same list until a contract changes, and a relay asks for it after every write. */
const seenLists = new WeakSet();

/**
 * Fetches what a gate needs to ask about a source's mutations.
 * @param {ToolSource} source
 * @param {ReturnType<ToolSource['list']>} listing
 * @param {Prompts} gate
 */
export async function prefetchForSource(source, listing, gate) {
  const contracts = await listing;
  if (seenLists.has(contracts)) return;
  seenLists.add(contracts);
  // A registry knows better whether its own tools need the validator.
  const toTool = (/** @type {ToolContract} */ { name, inputSchema }) => ({
    contract: { name, description: '', mutation: true, ...(!asksForItself.get(source)?.(name) && { inputSchema }) },
  });
  prefetch(contracts.filter((contract) => contract?.mutation).map(toTool), gate);
}
