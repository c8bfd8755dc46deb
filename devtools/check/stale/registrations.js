// Keeps each registered tool with the effect and the components behind it, also for a while after it has gone.
/** @import { followEffects } from './effects.js' */
/** @import { Case, HookCall, Owner, Registration } from './page-types.ts' */
/** @import { followReact } from './react.js' */
import { caseOfWithdrawn, casesOfLive } from './cases.js';
import { sourceOfEffect } from './effects.js';
import { isReference, peek } from './values.js';

/** How many withdrawn registrations of one name wait for the next scan, and for how many names. */
const WITHDRAWN_PER_NAME = 10;
const NAMES_LIMIT = 2000;
/** How many duplicates of one name, and effects that have tried to register it, are kept. */
const DUPLICATES_LIMIT = 100;

/**
 * Whether a withdrawn tool can be judged.
 * Under churn most saw only one render, and must not push out one that saw more.
 * @param {Case} kept
 */
const canBeJudged = (kept) =>
  'subject' in kept && Boolean(!kept.subject.isOfLatestRender || kept.subject.component.end);

/**
 * @param {ReturnType<typeof followReact>} react
 * @param {ReturnType<typeof followEffects>} effects
 */
export function createRegistrations(react, effects) {
  /**
   * The registrations of each name. The last one counts, since a polyfill may let it replace the others. A duplicate
   * that the browser refuses is removed.
   * @type {Map<string, Registration[]>}
   */
  const live = new Map();
  /** @type {Map<string, Case[]>} */
  const withdrawn = new Map();
  /**
   * The last owner of each name. The toolkit's `execute` only looks the name up, so its handlers are known from here.
   * @type {Map<string, Owner>}
   */
  const owners = new Map();
  /**
   * The toolkit's tools that no effect registered. It registers in a microtask, which could be taken for an effect's.
   */
  const specsOutsideEffects = new Set();
  const current = () => [...live.values()].flatMap((all) => all.slice(-1));

  /**
   * @param {string} tool
   * @param {Omit<Owner, 'create' | 'first' | 'editedAt'>} details
   */
  function noteOwner(tool, details) {
    const { effect } = details;
    const earlier = owners.get(tool)?.first;
    const first = earlier && !earlier.component?.end && !effect.isHotReloading ? earlier : effect;
    const owner = { ...details, create: effect.used, first, editedAt: react.editedAt };
    owners.set(tool, owner);
    return owner;
  }

  /**
   * @param {string} tool
   * @param {unknown} definition
   * @param {unknown} signal
   */
  function findOwner(tool, definition, signal) {
    const known = owners.get(tool);
    if (known?.spec && !known.effect.component?.end) return known;
    if (specsOutsideEffects.has(tool)) return undefined;
    const behind = react.sample && effects.findBehind(definition, signal, react.mounted);
    return behind && noteOwner(tool, { ...behind, handler: peek(definition, 'execute') });
  }

  /** @param {Registration} registration */
  async function keepWithdrawn(registration) {
    const commit = react.commits;
    // If a layout effect withdraws the tool, its commit is known only a moment later.
    await undefined;
    const earlier = withdrawn.get(registration.tool);
    if (!earlier && withdrawn.size === NAMES_LIMIT) return;
    const judgeable = earlier?.filter(canBeJudged).slice(1 - WITHDRAWN_PER_NAME) ?? [];
    withdrawn.set(registration.tool, [...judgeable, caseOfWithdrawn(registration, commit)]);
  }

  /**
   * A library may register a tool for the first component that asks, and only count the others. Their effects have the
   * same source and dependencies, and have registered nothing.
   * @param {Owner} owner
   */
  function hasOtherUser({ effect, isCertain }) {
    /** @param {HookCall} call */
    const plainDeps = ({ deps }) => (Array.isArray(deps) ? deps.filter((dep) => !isReference(dep)) : []);
    const [source, deps] = [sourceOfEffect(effect), plainDeps(effect)];
    const claims = current().flatMap((each) => each.claims);
    /** @param {HookCall} other */
    const isOtherUser = (other) =>
      other.kind === 'effect' &&
      sourceOfEffect(other) === source &&
      !claims.some(({ component, index }) => component === other.component && index === other.index) &&
      (!isCertain || plainDeps(other).every((dep, index) => Object.is(dep, deps[index])));
    return [...react.mounted].some(({ calls }) => calls.some(isOtherUser));
  }

  /** @param {Registration} registration */
  function isOrphaned({ owner, claims }) {
    const ends = claims.map(({ component }) => component?.end);
    if (!owner || owner.spec || !ends.every(Boolean)) return false;
    return ends.includes('unmount') && !hasOtherUser(owner);
  }

  return {
    isOrphaned: (/** @type {string} */ tool) => live.get(tool)?.slice(-1).some(isOrphaned) ?? false,
    /** @param {string} tool */
    siteOfSpec: (tool) => (owners.get(tool)?.spec && owners.get(tool)?.effect.site?.stack) ?? '',
    isEmpty: () => live.size === 0 && withdrawn.size === 0,

    /**
     * Call it while `registerTool` is on the stack. Returns the component behind the call.
     * @param {number} id
     * @param {string} tool
     * @param {unknown} definition
     * @param {unknown} signal
     */
    add(id, tool, definition, signal) {
      const owner = findOwner(tool, definition, signal);
      const claims = owner ? [owner.effect] : [];
      const earlier = live.get(tool) ?? [];
      for (const each of owner ? earlier : []) {
        const mounted = each.claims.filter(({ component }) => !component?.end);
        each.claims = [...mounted.slice(-DUPLICATES_LIMIT), ...claims];
      }
      if (earlier.length === DUPLICATES_LIMIT) earlier.splice(1, 1);
      live.set(tool, [...earlier, { id, tool, owner, claims }]);
      return owner?.effect.component;
    },

    /**
     * The toolkit calls this with each spec, while the effect that registers the spec is running.
     * @param {unknown} spec
     * @param {() => void} [onSecondOwner] Called if another component has offered this name, and is still mounted.
     */
    noteSpec(spec, onSecondOwner) {
      const [tool, effect] = [peek(spec, 'name'), effects.running()];
      if (typeof tool !== 'string' || !isReference(spec)) return;
      if (!effect) return void specsOutsideEffects.add(tool);
      const earlier = owners.get(tool);
      const isOverridden =
        peek(earlier?.spec, 'override') && !earlier?.effect.component?.end && !peek(spec, 'override');
      if (isOverridden) return;
      // A layout effect runs before its commit is reported, so the component of this one isn't known yet.
      queueMicrotask(() => {
        const other = earlier?.spec && earlier.effect.component;
        if (other && other !== effect.component && !other.end) onSecondOwner?.();
      });
      const owner = noteOwner(tool, { effect, spec, handler: peek(spec, 'handler'), isCertain: true, isLate: false });
      for (const registration of live.get(tool)?.filter((each) => each.owner?.spec) ?? []) {
        // Another component has taken over the name, as after a change of route, and the browser isn't told.
        if (registration.owner?.effect.component?.end) keepWithdrawn({ ...registration });
        registration.owner = owner;
      }
    },

    /**
     * @param {number} id
     * @param {string} tool
     * @param {boolean} wasRefused
     */
    remove(id, tool, wasRefused) {
      const all = live.get(tool) ?? [];
      const registration = all.find((each) => each.id === id);
      const others = all.filter((each) => each !== registration);
      if (others.length > 0) live.set(tool, others);
      else live.delete(tool);
      if (registration && !wasRefused) keepWithdrawn(registration);
    },

    /** @param {string} tool */
    removeByName(tool) {
      live.get(tool)?.slice(-1).forEach(keepWithdrawn);
      live.delete(tool);
    },

    /** Returns the tools whose last owner has unmounted since the last call. */
    takeOrphans: () =>
      current().filter((registration) => {
        const was = registration.wasOrphaned;
        registration.wasOrphaned = isOrphaned(registration);
        return registration.wasOrphaned && !was;
      }),

    /**
     * Returns the tools that have gone since the last call, and then those that are there now.
     * @returns {Case[]}
     */
    takeCases() {
      const cases = [...[...withdrawn.values()].flat(), ...casesOfLive(current(), react)];
      withdrawn.clear();
      return react.sample ? cases : cases.map((each) => ({ ...each, reason: 'no-react' }));
    },
  };
}
