// Keeps each registered tool with the effect behind it, and what is needed to judge the tool after it has gone.
/** @import { followEffects } from './effects.js' */
/** @import { Component, HookCall, Lag, Subject } from './page-types.ts' */
/** @import { followReact } from './react.js' */
/** @import { Judgement, Reason } from './types.ts' */
import { sourceOfEffect } from './effects.js';
import { lagsIn, lineageOf } from './react.js';
import { isReference, peek } from './values.js';

/**
 * @typedef {object} Registration
 * @property {number} id Its number in the meter's log.
 * @property {string} tool
 * @property {Owner} [owner] Absent if no effect registered it.
 * @property {HookCall[]} claims The effects that have tried to register this name meanwhile, its owner's included.
 * @property {boolean} [isFromToolkit]
 * @property {boolean} [wasOrphaned]
 */

/**
 * @typedef {object} Owner
 * @property {HookCall} effect
 * @property {unknown} create The effect's function that ran.
 * @property {unknown} handler
 * @property {HookCall} first The run of this effect that first offered the tool.
 * @property {boolean} isCertain
 */

/** @typedef {Pick<Judgement, 'tool' | 'registration' | 'editedAt' | 'state'> & ({ subject: Subject } | { reason: Reason, component?: string })} Case */

/** How many withdrawn registrations of one name wait for the next look. */
const GONE_PER_NAME = 4;
const NAMES_LIMIT = 2000;

/**
 * @param {ReturnType<typeof followReact>} react
 * @param {ReturnType<typeof followEffects>} effects
 */
export function createRegistrations(react, effects) {
  /**
   * By name, oldest first. A duplicate stays here only until the browser has refused it.
   * @type {Map<string, Registration[]>}
   */
  const live = new Map();
  /** @type {Map<string, Case[]>} */
  const gone = new Map();
  /**
   * The last owner of each name. For the toolkit, whose `execute` only looks the name up, this has the real handler.
   * @type {Map<string, Owner & { isFromToolkit?: boolean }>}
   */
  const owners = new Map();
  /**
   * The effects that have registered anything, by their `create`.
   * @type {WeakSet<object>}
   */
  const registering = new WeakSet();

  /**
   * @param {string} tool
   * @param {unknown} handler
   * @param {{ effect: HookCall, isCertain: boolean }} behind
   * @returns {Owner}
   */
  function createOwner(tool, handler, { effect, isCertain }) {
    const earlier = owners.get(tool)?.first;
    // A layout effect runs before its commit is known, and so before its component is. `caseOf` checks that later.
    const isSame = earlier && !earlier.component?.end && !effect.isHotReloading;
    if (isReference(effect.used)) registering.add(effect.used);
    return { effect, create: effect.used, handler, first: isSame ? earlier : effect, isCertain };
  }

  /**
   * @param {Registration} registration
   * @param {(component: Component) => HookCall[]} callsOf The render of each component by which the tool is judged.
   * @param {Lag[]} [everyLag] For a tool that is still there, the lags of the whole page.
   * @returns {Case}
   */
  function caseOf({ id, tool, owner }, callsOf, everyLag) {
    const about = {
      tool,
      registration: id,
      editedAt: react.editedAt,
      state: /** @type {Case['state']} */ (everyLag ? 'live' : 'gone'),
    };
    const component = owner?.effect.component;
    if (!owner || !component) return { ...about, reason: react.sample ? 'no-effect' : 'no-react' };
    const { effect, create, handler, first } = owner;
    if (typeof handler !== 'function') return { ...about, component: component.name, reason: 'opaque' };
    const lineage = lineageOf(component);
    if (everyLag && lineage.some(({ calls, end }) => !end && calls.some((call) => call.isDue && !call.hasRun))) {
      return { ...about, component: component.name, reason: 'unsettled' };
    }

    const lags = everyLag && !component.end ? everyLag : lineage.flatMap((each) => lagsIn(callsOf(each)));
    const call = callsOf(component)[effect.index ?? -1];
    const hasRunAgain = call && call.commit > effect.commit && call.used !== create;
    let ownLag = lags.find((lag) => lag.call === call && lag.old === create);
    // The effect has run again and left the tool as it was, as it does behind a guard such as `if (done) return`.
    if (hasRunAgain && everyLag) ownLag = { call, old: create, latest: call.given };
    const hasRenderedAgain = (call?.commit ?? 0) > (first.component === component ? first : effect).commit;
    const subject = { tool, handler, component, ownLag, lags, hasRenderedAgain };
    return { ...about, ...(hasRunAgain && everyLag && { state: 'renewing' }), subject };
  }

  /**
   * Keeps a withdrawn tool as it was before the commit that withdrew it. Later renders are no fault of its own.
   * @param {Registration} registration
   */
  async function keep(registration) {
    const commit = react.commits;
    // If a layout effect withdraws the tool, its commit is known only a moment later.
    await undefined;
    /** @param {Component} component */
    const callsOf = ({ calls, before, end, commit: latest }) =>
      end || latest < commit ? calls : before.filter((call) => call.commit < commit);
    const kept = caseOf(registration, callsOf);
    const earlier = gone.get(registration.tool) ?? [];
    // Under churn, most registrations have seen no second render, and must not push out one that has.
    const hasLagged = 'subject' in kept && (kept.subject.ownLag || kept.subject.component.end);
    if (earlier.length === GONE_PER_NAME) earlier.splice(hasLagged ? 0 : -1, 1);
    if (gone.size < NAMES_LIMIT || earlier.length > 0) gone.set(registration.tool, [...earlier, kept]);
  }

  /**
   * A library may register a tool for the first component that asks, and only count the others. Their effects have the
   * same source and dependencies, and have registered nothing.
   * @param {Owner} owner
   */
  function hasSilentPartner({ effect, isCertain }) {
    const plainDeps = (/** @type {HookCall} */ { deps }) =>
      Array.isArray(deps) ? deps.filter((dep) => !isReference(dep)) : [];
    const [source, deps] = [sourceOfEffect(effect), plainDeps(effect)];
    /** @param {HookCall} other */
    const isPartner = (other) =>
      other.kind === 'effect' &&
      sourceOfEffect(other) === source &&
      !registering.has(Object(other.used)) &&
      (!isCertain || plainDeps(other).every((dep, index) => Object.is(dep, deps[index])));
    return [...react.mounted].some(({ calls }) => calls.some(isPartner));
  }

  /** @param {Registration} registration */
  function isOrphaned({ owner, claims, isFromToolkit }) {
    const ends = claims.map(({ component }) => component?.end);
    return Boolean(
      owner && !isFromToolkit && ends.every(Boolean) && ends.includes('unmount') && !hasSilentPartner(owner),
    );
  }

  return {
    isOrphaned: (/** @type {string} */ tool) => live.get(tool)?.slice(0, 1).some(isOrphaned) ?? false,

    /**
     * Call it while `registerTool` is on the stack. Returns the component behind the call.
     * @param {number} id
     * @param {string} tool
     * @param {unknown} definition
     * @param {unknown} signal
     */
    add(id, tool, definition, signal) {
      const spec = owners.get(tool);
      const isFromToolkit = spec?.isFromToolkit && !spec.effect.component?.end && !effects.running();
      const behind = !isFromToolkit && react.sample && effects.findBehind(definition, signal, react.mounted);
      const owner = behind ? createOwner(tool, peek(definition, 'execute'), behind) : isFromToolkit ? spec : undefined;
      if (owner) owners.set(tool, owner);
      const earlier = live.get(tool) ?? [];
      if (owner && earlier[0])
        earlier[0].claims = [...earlier[0].claims.filter(({ component }) => !component?.end).slice(-100), owner.effect];
      live.set(tool, [...earlier, { id, tool, owner, isFromToolkit, claims: owner ? [owner.effect] : [] }]);
      return owner?.effect.component;
    },

    /**
     * The toolkit shows each spec that it is given, from within the effect of the component that gives it.
     * @param {unknown} spec
     */
    noteSpec(spec) {
      const [tool, effect] = [peek(spec, 'name'), effects.running()];
      if (typeof tool !== 'string' || !effect) return;
      const owner = { ...createOwner(tool, peek(spec, 'handler'), { effect, isCertain: true }), isFromToolkit: true };
      owners.set(tool, owner);
      for (const registration of live.get(tool) ?? []) {
        if (!registration.isFromToolkit) continue;
        // Another component has taken over the name, as after a change of route, and the browser isn't told.
        if (registration.owner?.effect.component?.end) keep({ ...registration });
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
      if (registration && !wasRefused) keep(registration);
    },

    /** Returns the tools whose last owner has unmounted since the last call. */
    takeOrphans() {
      return [...live.values()].flatMap(([registration]) => {
        if (!registration) return [];
        const was = registration.wasOrphaned;
        registration.wasOrphaned = isOrphaned(registration);
        return registration.wasOrphaned && !was ? registration : [];
      });
    },

    isEmpty: () => live.size === 0 && gone.size === 0,

    /** Returns the tools that are there now, and those that have gone since the last call. */
    takeCases() {
      const everyLag = [...react.mounted].flatMap(({ calls }) => lagsIn(calls));
      const present = [...live.values()].flatMap(([first]) =>
        first ? caseOf(first, ({ calls }) => calls, everyLag) : [],
      );
      const cases = [...[...gone.values()].flat(), ...present];
      gone.clear();
      return cases;
    },
  };
}
