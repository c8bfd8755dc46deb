// Keeps each registered tool with the effect and the components behind it, also for a while after it has gone.
/** @import { Log } from '../../meter/log.js' */
/** @import { Case, HookCall, Owner, Registration } from './page-types.ts' */
import { intercept } from '../../patches/built-ins.js';
import { caseOfWithdrawn, casesOfLive } from './cases.js';
import { findEffectBehind, runningEffect } from './effects.js';
import { react } from './react.js';
import { isReference, peek, sourceOf } from './values.js';

/** How many withdrawn registrations of one name wait for the next scan, and for how many names. */
const WITHDRAWN_PER_NAME = 10;
const NAMES_LIMIT = 2000;
/** How many duplicates of one name, and effects that have tried to register it, are kept. */
const DUPLICATES_LIMIT = 100;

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
/** The toolkit's tools that no effect registered. It registers in a microtask, which could be taken for an effect's. */
const specsOutsideEffects = new Set();
let isReportDue = false;
/** How often a tool has come or gone. */
export let changes = 0;

const current = () => [...live.values()].flatMap((all) => all.slice(-1));

/** @param {HookCall} effect */
const hasEnded = ({ component }) => Boolean(component?.end);

/**
 * @param {string} tool
 * @param {Omit<Owner, 'create' | 'first' | 'editedAt'>} details
 */
function noteOwner(tool, details) {
  const { effect } = details;
  const earlier = owners.get(tool)?.first;
  const first = earlier && !hasEnded(earlier) && !effect.isHotReloading ? earlier : effect;
  const owner = { ...details, create: effect.used, first, editedAt: react.editedAt };
  owners.set(tool, owner);
  return owner;
}

/**
 * Call it while `registerTool` is on the stack.
 * @param {string} tool
 * @param {unknown} definition
 * @param {unknown} signal
 */
function findOwner(tool, definition, signal) {
  const known = owners.get(tool);
  if (known?.spec && !hasEnded(known.effect)) return known;
  if (!react.sample || specsOutsideEffects.has(tool)) return undefined;
  const behind = findEffectBehind(definition, signal, react.mounted);
  return behind && noteOwner(tool, { ...behind, handler: peek(definition, 'execute') });
}

/** @param {Omit<Registration, 'claims'>} registration */
function add(registration) {
  const { tool, owner } = registration;
  const claims = owner ? [owner.effect] : [];
  const earlier = live.get(tool) ?? [];
  for (const each of owner ? earlier : []) {
    each.claims = [...each.claims.filter((claim) => !hasEnded(claim)).slice(-DUPLICATES_LIMIT), ...claims];
  }
  if (earlier.length === DUPLICATES_LIMIT) earlier.splice(1, 1);
  live.set(tool, [...earlier, { ...registration, claims }]);
  changes++;
  // An effect may register after an `await`, when its component has already gone.
  if (claims.some(hasEnded)) reportOrphans();
}

/**
 * Returns the registration that counted among those that are removed.
 * @param {string} tool
 * @param {number} [id] By default, all the registrations of that name.
 */
function remove(tool, id) {
  const all = live.get(tool) ?? [];
  const others = id === undefined ? [] : all.filter((each) => each.id !== id);
  if (others.length > 0) live.set(tool, others);
  else live.delete(tool);
  changes++;
  return all.findLast((each) => (id ?? each.id) === each.id);
}

/** @param {Registration | undefined} registration */
async function keepWithdrawn(registration) {
  if (!registration) return;
  const commit = react.commits;
  // If a layout effect withdraws the tool, its commit is known only a moment later.
  await undefined;
  const earlier = withdrawn.get(registration.tool);
  if (!earlier && withdrawn.size === NAMES_LIMIT) return;
  // Under churn most saw only one render, and must not push out one that saw more.
  const judgeable =
    earlier?.filter(({ subject }) => subject && (!subject.isOfLatestRender || subject.lineage[0].end)) ?? [];
  withdrawn.set(registration.tool, [...judgeable.slice(1 - WITHDRAWN_PER_NAME), caseOfWithdrawn(registration, commit)]);
}

/**
 * Follows the registrations in a meter's log. Returns a function that stops it.
 * @param {Log} log
 * @param {Document} document
 * @param {(registration: number, about: { tool: string }) => void} onOrphaned
 */
export function follow(log, document, onOrphaned) {
  let isFollowingNames = false;
  return log.subscribe((event, definition, signal) => {
    if ('form' in event) return;
    if (event.type === 'abort') keepWithdrawn(remove(event.tool, event.registration));
    if (event.type === 'rejection' && event.refused) remove(event.tool, event.registration);
    if (event.type !== 'register') return;
    const { registration: id, tool } = event;
    add({ id, tool, owner: findOwner(tool, definition, signal), onOrphaned: () => onOrphaned(id, { tool }) });
    if (isFollowingNames) return;
    isFollowingNames = true;
    // An old polyfill withdraws a tool by its name, and the meter doesn't see that.
    intercept(Reflect.get(document, 'modelContext'), 'unregisterTool', (callOriginal, args) => {
      keepWithdrawn(remove(args[0]));
      return callOriginal(args);
    });
  });
}

/**
 * The toolkit calls this with each spec, while the effect that registers the spec is running.
 * @param {unknown} spec
 * @param {() => void} onSecondOwner Called if another component has offered this name, and is still mounted.
 */
export function noteSpec(spec, onSecondOwner) {
  const [tool, effect] = [peek(spec, 'name'), runningEffect];
  if (typeof tool !== 'string' || !isReference(spec)) return;
  if (!effect) return void specsOutsideEffects.add(tool);
  const earlier = owners.get(tool);
  if (earlier && peek(earlier.spec, 'override') && !hasEnded(earlier.effect) && !peek(spec, 'override')) return;
  // A layout effect runs before its commit is reported, so the component of this one isn't known yet.
  queueMicrotask(() => {
    const other = earlier?.spec && earlier.effect.component;
    if (other && other !== effect.component && !other.end) onSecondOwner();
  });
  const owner = noteOwner(tool, { effect, spec, handler: peek(spec, 'handler') });
  for (const registration of live.get(tool) ?? []) {
    if (!registration.owner?.spec) continue;
    // Another component has taken over the name, as after a change of route, and the browser isn't told.
    if (hasEnded(registration.owner.effect)) keepWithdrawn({ ...registration });
    registration.owner = owner;
  }
}

/** @param {string} tool */
export const siteOfSpec = (tool) => (owners.get(tool)?.spec && owners.get(tool)?.effect.site?.stack) ?? '';

/**
 * A library may register a tool for the first component that asks, and only count the others. Their effects have the
 * same source and dependencies, and have registered nothing.
 * @param {Owner} owner
 */
function hasOtherUser({ effect, mayBeBatched }) {
  /** @param {HookCall} call */
  const plainDeps = ({ deps }) => (Array.isArray(deps) ? deps.filter((dep) => !isReference(dep)) : []);
  const deps = plainDeps(effect);
  const claims = current().flatMap((each) => each.claims);
  /** @param {HookCall} other */
  const isOtherUser = (other) =>
    other.kind === 'effect' &&
    sourceOf(other.given) === sourceOf(effect.given) &&
    !claims.some(({ component, index }) => component === other.component && index === other.index) &&
    (mayBeBatched || plainDeps(other).every((dep, index) => Object.is(dep, deps[index])));
  return [...react.mounted].some(({ calls }) => calls.some(isOtherUser));
}

/** @param {string} tool */
export function isOrphaned(tool) {
  const { owner, claims = [] } = live.get(tool)?.at(-1) ?? {};
  if (!owner || owner.spec || !claims.every(hasEnded)) return false;
  return claims.some(({ component }) => component?.end === 'unmount') && !hasOtherUser(owner);
}

/** Reports the tools whose last owner has unmounted, once the commit is over. */
export async function reportOrphans() {
  if (isReportDue) return;
  isReportDue = true;
  await undefined;
  isReportDue = false;
  for (const registration of current()) {
    const { wasOrphaned } = registration;
    registration.wasOrphaned = isOrphaned(registration.tool);
    if (registration.wasOrphaned && !wasOrphaned) registration.onOrphaned();
  }
}

/** Returns the tools that have gone since the last call, and then those that are there now. */
export function takeCases() {
  const cases = [...[...withdrawn.values()].flat(), ...casesOfLive(current())];
  withdrawn.clear();
  return cases;
}
