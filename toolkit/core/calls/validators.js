// Keeps each tool's validators, and keeps calls in their order while a validator is downloaded.
/** @import { Owner } from '../owners.js' */
/** @import { ToolContract, ToolSchema } from '../types.ts' */
/** @import { CallHost } from './types.ts' */
import { waitAtMost } from '../waiting.js';
import { loadValidators } from './validate.js';

/**
 * The contract stands for a JSON Schema. A Standard Schema can have rules that the contract doesn't show.
 * @param {ToolSchema | undefined} schema
 */
const ownRulesOf = (schema) => (schema?.['~standard'] ? schema : undefined);

/** @param {CallHost['report']} report */
export function createValidatorStore(report) {
  /** @type {WeakMap<ToolContract, { input: unknown, output: unknown, validators: Awaited<ReturnType<typeof loadValidators>> }>} */
  const loaded = new WeakMap();
  /** @type {Promise<void> | undefined} */
  let lastLoad;

  /** @param {Owner} owner */
  function get({ contract, spec }) {
    const kept = loaded.get(contract);
    const isCurrent = kept?.input === ownRulesOf(spec.schema) && kept?.output === ownRulesOf(spec.outputSchema);
    return isCurrent ? kept?.validators : undefined;
  }

  /** @param {Owner} owner */
  async function load({ contract, spec }) {
    const validators = await loadValidators(contract, spec, report);
    loaded.set(contract, { input: ownRulesOf(spec.schema), output: ownRulesOf(spec.outputSchema), validators });
    return validators;
  }

  return {
    get,
    load,

    /**
     * Returns a promise if this call, or one that arrived before it, still has to load its validators.
     * @param {Owner} owner
     */
    loadInOrder(owner) {
      if (!lastLoad && get(owner)) return;
      // The wait has a limit, because the network may have stalled.
      const inFront = lastLoad && waitAtMost(lastLoad);
      // A call that has no validators tries again when it is about to run, and a failure is reported then.
      const thisLoad = Promise.allSettled([load(owner), inFront]).then(() => {
        if (lastLoad === thisLoad) lastLoad = undefined;
      });
      lastLoad = thisLoad;
      return thisLoad;
    },
  };
}
