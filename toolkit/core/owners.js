// Keeps track of who offers which tool. It knows nothing of the browser.
/** @import { AnyToolSpec, Handle, RegisteredToolSpec, ToolContract } from './types.ts' */
import { createContractReader } from './contract.js';
import { messageOf, ToolError, unknownTool } from './errors.js';
import { sameJson } from './json.js';

/**
 * One caller of `registerTool`, with the last usable spec that it gave.
 * @typedef {{ spec: AnyToolSpec, contract: ToolContract }} Owner
 */

/**
 * All that is known about one tool name.
 * @typedef {object} Entry
 * @property {Owner[]} owners Oldest first. The newest answers the calls.
 * @property {Set<ToolError>} faults One error for each unusable spec that has this name.
 * @property {{ contract: ToolContract, spec: RegisteredToolSpec }} [view] What `getTool` returns, and its contract.
 * @property {ToolContract} [settled] The contract at the time of the last `settle`.
 * @property {boolean} [hasChanged] True if the contract has differed from `settled` since then, even for a moment.
 *   A subscriber may have read it in that moment, so it must be notified even if the change was undone.
 * @property {string} [reported] The message of the last problem, so that it is reported only once.
 */

/**
 * @param {string} name
 * @param {Entry} entry
 */
function findProblem(name, { owners, faults }) {
  const [fault] = faults;
  if (fault || owners.every(({ contract }) => sameJson(contract, owners[0]?.contract))) return fault;
  const message = `The tool "${name}" has owners with differing contracts. The newest wins; rename one, or for rows register one tool that takes an id.`;
  return new ToolError('conflict', name, message);
}

/**
 * A contract in the form of a spec. The fields that are no part of a contract are read from the current owner.
 * @param {ToolContract} contract
 * @param {(name: string) => Owner | undefined} getOwner
 * @returns {RegisteredToolSpec}
 */
function toRegisteredSpec({ inputSchema = {}, ...fields }, getOwner) {
  const { name } = fields;
  return {
    ...fields,
    schema: inputSchema,
    handler(args, context = { signal: new AbortController().signal }) {
      const owner = getOwner(name);
      if (!owner) throw unknownTool(name);
      return owner.spec.handler(args, context);
    },
    get confirmationSummary() {
      return getOwner(name)?.spec.confirmationSummary;
    },
    get timeoutMs() {
      return getOwner(name)?.spec.timeoutMs;
    },
    get queue() {
      return getOwner(name)?.spec.queue;
    },
  };
}

/** @param {() => void} onEdit Called after each edit, so that the caller can schedule a `settle`. */
export function createOwnerTable(onEdit) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /**
   * The entries that were edited since the last `settle`.
   * @type {Map<string, Entry>}
   */
  const edited = new Map();
  /** @type {RegisteredToolSpec[]} */
  let tools = [];
  let areToolsCurrent = true;

  /** @param {string} name */
  const getOwner = (name) => entries.get(name)?.owners.at(-1);

  /**
   * Every change of an entry goes through here, so that reading a tool never has to update anything.
   * @param {string} name
   * @param {(entry: Entry) => unknown} applyEdit
   */
  function edit(name, applyEdit) {
    const entry = entries.get(name) ?? { owners: [], faults: new Set() };
    entries.set(name, entry);
    edited.set(name, entry);
    applyEdit(entry);

    const contract = getOwner(name)?.contract;
    if (contract && !sameJson(contract, entry.view?.contract)) {
      entry.view = { contract, spec: toRegisteredSpec(contract, getOwner) };
    }
    entry.hasChanged ||= !sameJson(contract, entry.settled);
    areToolsCurrent = false;
    onEdit();
  }

  /**
   * Records an unusable spec for `settle` to report. Returns the function that removes the record.
   * @param {string} name
   * @param {unknown} cause
   */
  function addFault(name, cause) {
    const fault = new ToolError('invalid-spec', name, `The tool "${name}" is unusable: ${messageOf(cause)}`, cause);
    edit(name, ({ faults }) => faults.add(fault));
    return () => edit(name, ({ faults }) => faults.delete(fault));
  }

  /**
   * @param {AnyToolSpec} firstSpec
   * @returns {Handle<AnyToolSpec>}
   */
  function add(firstSpec) {
    /** @type {Owner | undefined} */
    let owner;
    /** @type {(() => void) | undefined} */
    let removeFault;
    let isReleased = false;
    const readContract = createContractReader();

    function removeOwner() {
      if (!owner) return;
      const leaving = owner;
      owner = undefined;
      edit(leaving.contract.name, ({ owners }) => owners.splice(owners.indexOf(leaving), 1));
    }

    /**
     * @param {AnyToolSpec} spec
     * @param {ToolContract} contract
     */
    function accept(spec, contract) {
      if (owner?.contract.name === contract.name) {
        const isNewContract = owner.contract !== contract;
        owner.spec = spec;
        owner.contract = contract;
        if (isNewContract) edit(contract.name, () => {});
      } else {
        removeOwner();
        const added = { spec, contract };
        owner = added;
        edit(contract.name, ({ owners }) => owners.push(added));
      }
    }

    /**
     * An unusable spec is reported, and the last usable one stays in place.
     * @param {AnyToolSpec} spec
     */
    function update(spec) {
      removeFault?.();
      removeFault = undefined;
      if (isReleased || spec.enabled === false) return removeOwner();
      try {
        accept(spec, readContract(spec));
      } catch (cause) {
        removeFault = addFault(spec.name, cause);
      }
    }

    function release() {
      isReleased = true;
      removeFault?.();
      removeFault = undefined;
      removeOwner();
    }

    update(firstSpec);
    release.update = update;
    return release;
  }

  /**
   * @param {string} name
   * @returns {RegisteredToolSpec | null}
   */
  const getTool = (name) => (getOwner(name) && entries.get(name)?.view?.spec) ?? null;

  /** Returns the same array until a contract changes. */
  function listTools() {
    if (areToolsCurrent) return tools;
    const next = [...entries.keys()].flatMap((name) => getTool(name) ?? []);
    if (next.length !== tools.length || next.some((tool, index) => tool !== tools[index])) tools = next;
    areToolsCurrent = true;
    return tools;
  }

  /**
   * Reports the new problems, and returns the names whose contracts have changed since the last call.
   * @param {(problem: ToolError) => void} report
   * @param {(name: string, isShared: boolean) => void} noteOwners
   */
  function settle(report, noteOwners) {
    const changed = [];
    for (const [name, entry] of edited) {
      const problem = findProblem(name, entry);
      if (problem && problem.message !== entry.reported) report(problem);
      entry.reported = problem?.message;
      noteOwners(name, !problem && entry.owners.length > 1);

      if (entry.hasChanged) changed.push(name);
      entry.hasChanged = false;
      entry.settled = getOwner(name)?.contract;
      if (!entry.settled && !problem) entries.delete(name);
    }
    edited.clear();
    return changed;
  }

  const listContracts = () => [...entries.keys()].flatMap((name) => getOwner(name)?.contract ?? []);

  return { add, getOwner, getTool, listTools, listContracts, settle };
}
