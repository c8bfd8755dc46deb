// Who offers which tool. It knows nothing of the browser.
/** @import { AnyToolSpec, Handle, RegisteredToolSpec, ToolContract } from './types.ts' */
import { toContract } from './contract.js';
import { messageOf, ToolError, unknownTool } from './errors.js';
import { sameJson } from './json.js';

/** @typedef {{ spec: AnyToolSpec, contract: ToolContract }} Owner */

/**
 * @typedef {object} Entry What is known of one name.
 * @property {Owner[]} owners Oldest first. The newest answers.
 * @property {Set<ToolError>} [faults] One for each would-be owner whose spec is unusable.
 * @property {{ contract: ToolContract, spec: RegisteredToolSpec }} [view]
 * @property {ToolContract} [settled] The contract at the last `settle`.
 * @property {boolean} [wasGlimpsed] Somebody read another since, and must hear again even if it's undone by then.
 * @property {string} [reported] The last problem, so that it's reported once.
 */

/** @param {string} name @param {Entry} entry */
function findProblem(name, { owners, faults = new Set() }) {
  const [fault] = faults;
  if (fault || owners.every(({ contract }) => sameJson(contract, owners[0]?.contract))) return fault;
  const message = `The tool "${name}" has owners with differing contracts. The newest wins; rename one, or make them equal.`;
  return new ToolError('conflict', name, message);
}

/** @param {() => void} onTouch Called when there may be something to `settle`. */
export function createCatalog(onTouch) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Map<string, Entry>} */
  const touched = new Map();
  /** @type {RegisteredToolSpec[]} */
  let tools = [];
  let areToolsCurrent = true;

  /** @param {string} name */
  function touch(name) {
    const entry = entries.get(name) ?? { owners: [] };
    entries.set(name, entry);
    touched.set(name, entry);
    areToolsCurrent = false;
    onTouch();
    return entry;
  }

  /** @param {string} name */
  const getOwner = (name) => entries.get(name)?.owners.at(-1);

  /** @param {AnyToolSpec} firstSpec @returns {Handle<AnyToolSpec>} */
  function add(firstSpec) {
    /** @type {Owner | undefined} */
    let owner;
    /** @type {ToolError | undefined} */
    let fault;
    let name = firstSpec.name;
    let isReleased = false;

    function leave() {
      if (!owner && !fault) return;
      const entry = touch(name);
      entry.owners = entry.owners.filter((other) => other !== owner);
      if (fault) entry.faults?.delete(fault);
      owner = fault = undefined;
    }

    /** @param {AnyToolSpec} spec */
    function update(spec) {
      if (isReleased || spec.enabled === false) return leave();
      if (fault || spec.name !== name) leave();
      name = spec.name;
      try {
        const contract = toContract(spec, owner?.contract);
        if (!owner) {
          owner = { spec, contract };
          touch(name).owners.push(owner);
        } else if (owner.contract !== contract) {
          owner.contract = contract;
          touch(name);
        }
        owner.spec = spec;
      } catch (cause) {
        leave();
        fault = new ToolError('invalid-spec', name, `The tool "${name}" is unusable: ${messageOf(cause)}`, cause);
        const entry = touch(name);
        entry.faults = (entry.faults ?? new Set()).add(fault);
      }
    }

    function release() {
      isReleased = true;
      leave();
    }

    update(firstSpec);
    release.update = update;
    return release;
  }

  /** @param {string} name @returns {RegisteredToolSpec | null} */
  function getTool(name) {
    const entry = entries.get(name);
    const owner = entry?.owners.at(-1);
    if (entry && !sameJson(owner?.contract, entry.settled)) entry.wasGlimpsed = true;
    if (!entry || !owner) return null;
    if (entry.view && sameJson(owner.contract, entry.view.contract)) return entry.view.spec;

    const { inputSchema = {}, ...rest } = owner.contract;
    /** @type {RegisteredToolSpec} */
    const spec = {
      ...rest,
      schema: inputSchema,
      handler(args, context = { signal: new AbortController().signal }) {
        const latest = getOwner(name);
        if (!latest) throw unknownTool(name);
        return latest.spec.handler(args, context);
      },
      get confirmationSummary() {
        return getOwner(name)?.spec.confirmationSummary;
      },
      get timeoutMs() {
        return getOwner(name)?.spec.timeoutMs;
      },
    };
    entry.view = { contract: owner.contract, spec };
    return spec;
  }

  /** The same array until a contract changes. */
  function listTools() {
    if (areToolsCurrent) return tools;
    const next = [...entries.keys()].flatMap((name) => getTool(name) ?? []);
    if (next.length !== tools.length || next.some((tool, index) => tool !== tools[index])) tools = next;
    areToolsCurrent = true;
    return tools;
  }

  /**
   * The names whose contracts really differ from last time. Whatever came and went in between leaves no trace.
   * @param {(problem: ToolError) => void} report
   */
  function settle(report) {
    const changed = [];
    for (const [name, entry] of touched) {
      const problem = findProblem(name, entry);
      if (problem && problem.message !== entry.reported) report(problem);
      entry.reported = problem?.message;

      const contract = entry.owners.at(-1)?.contract;
      if (entry.wasGlimpsed || !sameJson(contract, entry.settled)) changed.push(name);
      entry.settled = contract;
      entry.wasGlimpsed = false;
      if (!contract && !problem) entries.delete(name);
    }
    touched.clear();
    return changed;
  }

  const listContracts = () => [...entries.keys()].flatMap((name) => getOwner(name)?.contract ?? []);

  return { add, getOwner, getTool, listTools, listContracts, settle };
}
