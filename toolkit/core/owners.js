// Keeps track of who has registered which tool. It knows nothing of the browser.
/** @import { AnyToolSpec, Handle, RegisteredToolSpec, ToolComponent, ToolContract } from './types.ts' */
import { createContractReader } from './contract.js';
import { sameJson } from './json.js';
import { OVERLAP_MS } from './limits.js';
import { ToolError, unknownTool } from './tool-error.js';
import { nextMoment } from './waiting.js';
import { getSpecWatcher } from './watcher.js';

/**
 * An owner is one caller of `registerTool`, with the last usable spec that it gave.
 * @typedef {{ spec: AnyToolSpec, contract: ToolContract, component: ToolComponent }} Owner
 */

/**
 * All that is known about one tool name.
 * @typedef {object} Entry
 * @property {Owner[]} owners
 * @property {Owner} [listed] The owner whose contract agents see.
 * @property {Owner[]} suspended Owners that Suspense hid during a write. They stay listed for the calls behind that.
 * @property {ReturnType<typeof setTimeout>} [overlap] Set for a short time after the name has gained a second owner.
 * @property {Set<ToolError>} faults One error for each unusable spec that has this name.
 * @property {{ contract: ToolContract, spec: RegisteredToolSpec }} [view] What `getTool` returns, and its contract.
 * @property {ToolContract} [settled] The contract at the time of the last `settle`.
 * @property {boolean} [hasChanged] True if the contract has differed from `settled` since then, even for a moment.
 *   A subscriber may have read it in that moment, so it must be notified even if the change was undone.
 * @property {string} [reported] The message of the last problem, so that it is reported only once.
 */

/** @param {Owner[]} owners */
const newestOf = (owners) => owners.reduce((a, b) => (Number(a.component.since) > Number(b.component.since) ? a : b));

/**
 * The owners that a call could reach: the newest with `override`, or else all of them.
 * @param {Entry | undefined} entry
 */
function candidatesOf(entry) {
  if (!entry) return [];
  if (entry.owners.length < 2 && entry.suspended.length === 0) return entry.owners;
  const suspended = entry.suspended.filter(({ component }) => component.isMounted);
  const overriding = [...entry.owners, ...suspended].filter(({ spec }) => spec.override);
  if (overriding.length > 0) return [newestOf(overriding)];
  return entry.owners.length > 0 ? entry.owners : suspended;
}

/**
 * The error for owners among which no call can choose, if these are such. Owners with one handler and contract aren't.
 * @param {readonly Owner[]} candidates
 */
function findConflict([first, ...others]) {
  const isSame = (/** @type {Owner} */ other) =>
    other.spec.handler === first?.spec.handler && sameJson(other.contract, first.contract);
  if (!first || others.every(isSame)) return;
  const { name } = first.contract;
  const message = `Several components have registered "${name}", so a call runs none of them. For rows, register one tool that takes an id. Otherwise rename one, or give the one that should win override: true.`;
  return new ToolError('conflict', name, message);
}

/** @param {Entry} entry */
function findProblem(entry) {
  const [fault] = entry.faults;
  if (fault || entry.owners.length < 2) return fault;
  const candidates = candidatesOf(entry);
  // One view that fades into the next has the same tools, so owners with differing contracts are reported at once.
  const mayBeFading = entry.overlap && candidates.every(({ contract }) => sameJson(contract, entry.listed?.contract));
  return mayBeFading ? undefined : findConflict(candidates);
}

/**
 * A contract in the form of a spec. The fields that are no part of a contract are read from the current owner.
 * @param {ToolContract} contract
 * @param {() => Entry | undefined} getEntry
 * @returns {RegisteredToolSpec}
 */
function toRegisteredSpec({ inputSchema = {}, ...fields }, getEntry) {
  return {
    ...fields,
    schema: inputSchema,
    handler(args, context = { signal: new AbortController().signal }) {
      const owner = getEntry()?.listed;
      const error = findConflict(candidatesOf(getEntry()));
      if (error || !owner) throw error ?? unknownTool(fields.name);
      return owner.spec.handler(args, context);
    },
    get confirmationSummary() {
      return getEntry()?.listed?.spec.confirmationSummary;
    },
    get timeoutMs() {
      return getEntry()?.listed?.spec.timeoutMs;
    },
    get queue() {
      return getEntry()?.listed?.spec.queue;
    },
  };
}

/**
 * @param {() => void} onEdit Called after each edit, so that the caller can schedule a `settle`.
 * @param {(owner: Owner, unlist: () => void) => boolean | undefined} keepsListed Asked when a component unregisters its
 *   tool but is still mounted. If it answers true, the tool stays listed until `unlist` is called.
 */
export function createOwnerTable(onEdit, keepsListed) {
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
  /** @type {ToolContract[] | undefined} */
  let contracts;
  const showSpec = getSpecWatcher();

  /** @param {string} name */
  const getOwner = (name) => entries.get(name)?.listed;

  /**
   * Every change of an entry goes through here, so that reading a tool never has to update anything.
   * @param {string} name
   * @param {(entry: Entry) => unknown} [applyEdit]
   */
  function edit(name, applyEdit) {
    const entry = entries.get(name) ?? { owners: [], suspended: [], faults: new Set() };
    entries.set(name, entry);
    edited.set(name, entry);
    applyEdit?.(entry);

    const candidates = candidatesOf(entry);
    entry.listed = candidates[0] && newestOf(candidates);
    const contract = entry.listed?.contract;
    if (contract && !sameJson(contract, entry.view?.contract)) {
      entry.view = { contract, spec: toRegisteredSpec(contract, () => entries.get(name)) };
    }
    entry.hasChanged ||= !sameJson(contract, entry.settled);
    areToolsCurrent = false;
    contracts = undefined;
    onEdit();
  }

  /**
   * Records an unusable spec for `settle` to report. Returns the function that removes the record.
   * @param {string} name
   * @param {unknown} cause
   */
  function addFault(name, cause) {
    const fault = new ToolError(
      'invalid-spec',
      name,
      `The tool "${name}" is unusable: ${Object(cause).message ?? cause}`,
      cause,
    );
    edit(name, ({ faults }) => faults.add(fault));
    return () => edit(name, ({ faults }) => faults.delete(fault));
  }

  /** @param {Owner} owner */
  function addOwner(owner) {
    const { name } = owner.contract;
    owner.component.since ??= nextMoment();
    edit(name, (entry) => {
      entry.suspended = entry.suspended.filter(({ component }) => component !== owner.component);
      if (entry.owners.push(owner) < 2) return;
      clearTimeout(entry.overlap);
      entry.overlap = setTimeout(() => edit(name, () => (entry.overlap = undefined)), OVERLAP_MS);
    });
  }

  /** @param {Owner} owner */
  function removeOwner(owner) {
    const { name } = owner.contract;
    edit(name, (entry) => {
      entry.owners.splice(entry.owners.indexOf(owner), 1);
      const unlist = () => edit(name, () => (entry.suspended = entry.suspended.filter((other) => other !== owner)));
      const { isUnregistered, isMounted } = owner.component;
      if (isUnregistered && isMounted && keepsListed(owner, unlist)) entry.suspended.push(owner);
    });
  }

  /**
   * @param {AnyToolSpec} firstSpec
   * @param {ToolComponent} [component] Without one, the handle stands for the component.
   * @returns {Handle<AnyToolSpec>}
   */
  function add(firstSpec, component = { isMounted: false }) {
    /** @type {Owner | undefined} */
    let owner;
    /** @type {(() => void) | undefined} */
    let removeFault;
    let isReleased = false;
    const readContract = createContractReader();

    function leave() {
      if (owner) removeOwner(owner);
      owner = undefined;
    }

    /** @param {AnyToolSpec} spec */
    function accept(spec) {
      if (!spec || typeof spec !== 'object') throw new Error(`a spec must be an object, not ${spec}.`);
      const contract = readContract(spec);
      showSpec?.(spec);
      if (owner?.contract.name === contract.name) {
        const isEdit = owner.contract !== contract || owner.spec.override !== spec.override;
        owner.spec = spec;
        owner.contract = contract;
        if (isEdit) edit(contract.name);
      } else {
        // Under a new name it is a new tool.
        if (owner) component.since = undefined;
        leave();
        owner = { spec, contract, component };
        addOwner(owner);
      }
    }

    /**
     * An unusable spec is reported, and the last usable one stays in place.
     * @param {AnyToolSpec} spec
     */
    function update(spec) {
      removeFault?.();
      removeFault = undefined;
      if (isReleased) return;
      if (spec?.enabled !== undefined && !spec.enabled) {
        component.since = undefined;
        return leave();
      }
      try {
        accept(spec);
      } catch (cause) {
        removeFault = addFault(spec?.name, cause);
      }
    }

    function release() {
      if (isReleased) return;
      isReleased = true;
      component.isUnregistered = Boolean(owner);
      removeFault?.();
      removeFault = undefined;
      leave();
    }

    component.isUnregistered = false;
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
   * Reports the problems of the edited entries, and returns the names whose contracts have changed since the last call.
   * @param {(problem: ToolError, isRepeat: boolean) => void} report
   */
  function settle(report) {
    const changed = [];
    for (const [name, entry] of edited) {
      if (entry.owners.length < 2) {
        clearTimeout(entry.overlap);
        entry.overlap = undefined;
      }
      const problem = findProblem(entry);
      if (problem) report(problem, problem.message === entry.reported);
      if (!entry.overlap || problem) entry.reported = problem?.message;

      if (entry.hasChanged) changed.push(name);
      entry.hasChanged = false;
      entry.settled = entry.listed?.contract;
      if (!entry.settled && !problem) entries.delete(name);
    }
    edited.clear();
    return changed;
  }

  return {
    add,
    getOwner,
    getTool,
    listTools,
    settle,
    findConflict,
    listContracts: () => (contracts ??= [...entries.keys()].flatMap((name) => getOwner(name)?.contract ?? [])),
    /** @type {(name: string) => readonly Owner[]} */
    getCandidates: (name) => candidatesOf(entries.get(name)),
    /** @param {string} name */
    isOverlapping: (name) => Boolean(entries.get(name)?.overlap),
  };
}
