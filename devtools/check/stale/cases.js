// Gathers what is needed to judge a tool: its handler, and the hooks that lag, which means that they still use the
// argument of an earlier render.
/** @import { Case, Component, HookCall, Lag, Registration } from './page-types.ts' */
import { lagsIn, lineageOf } from './react.js';
import { sourceOf } from './values.js';

/** How many lagging hooks are read in components that own no tool, and are above none that does. */
const OTHER_LAGS_LIMIT = 600;

/**
 * @param {Registration} registration
 * @param {Case['state']} state
 * @param {(component: Component) => HookCall[]} callsOf The render of each component by which the tool is judged.
 * @param {Lag[]} [lagsOfPage]
 * @returns {Case}
 */
function caseOf({ id, tool, owner }, state, callsOf, lagsOfPage) {
  const about = { tool, registration: id, state, editedAt: owner?.editedAt ?? 0 };
  const component = owner?.effect.component;
  if (!owner || !component) return { ...about, reason: 'no-effect' };
  const { effect, create, handler, first } = owner;
  if (typeof handler !== 'function') return { ...about, component: component.name, reason: 'opaque' };

  const lineage = lineageOf(component);
  const call = callsOf(component)[effect.index ?? -1];
  // The effect has run again and left the tool as it was, as it does behind a guard such as `if (done) return`.
  const hasRunAgain = call && call.commit > effect.commit && call.used !== create;
  const mayRenew = hasRunAgain && owner.isLate;
  const hasEffectsDue = lineage.some(({ calls, end }) => !end && calls.some((each) => each.isDue && !each.hasRun));
  if (state === 'gone' ? mayRenew : hasEffectsDue) return { ...about, component: component.name, reason: 'unsettled' };

  const lags = lagsOfPage && !component.end ? lagsOfPage : lineage.flatMap((each) => lagsIn(callsOf(each)));
  if (!call) return { ...about, component: component.name, reason: 'one-render' };
  const ownLag = lags.find((lag) => lag.call === call && lag.old === create);
  const hasRenderedAgain = call.commit > (first.component === component ? first : effect).commit;
  const subject = {
    tool,
    handler,
    component,
    calls: callsOf(component),
    lineage: lineage.map((each) => ({ ...each })),
    effect: ownLag ?? { call, old: create, latest: call.given },
    isOfLatestRender: call === effect,
    lags,
    hasRenderedAgain,
  };
  return { ...about, state: mayRenew ? 'renewing' : state, subject };
}

/**
 * Any component may have handed a function to a tool's owner. On a large page, the many copies of one hook, as in the
 * buttons of a widget library, are the first to be left out.
 * @param {Set<Component>} mounted
 * @param {Set<Component>} related
 */
function lagsOfPage(mounted, related) {
  const others = [...mounted].flatMap((component) => (related.has(component) ? [] : lagsIn(component.calls)));
  const kinds = Map.groupBy(others, ({ old }) => (typeof old === 'function' ? sourceOf(old) : ''));
  const rarestFirst = [...kinds.values()].sort((a, b) => a.length - b.length).flat();
  return [...[...related].flatMap(({ calls }) => lagsIn(calls)), ...rarestFirst.slice(0, OTHER_LAGS_LIMIT)];
}

/**
 * @param {Registration[]} registrations
 * @param {{ mounted: Set<Component>, editedAt: number }} react
 * @returns {Case[]}
 */
export function casesOfLive(registrations, { mounted, editedAt }) {
  const related = new Set(registrations.flatMap(({ owner }) => lineageOf(owner?.effect.component)));
  const lags = related.size > 0 ? lagsOfPage(mounted, related) : [];
  return registrations.map((each) => ({ ...caseOf(each, 'live', ({ calls }) => calls, lags), editedAt }));
}

/**
 * A withdrawn tool is judged as it was before the commit that withdrew it. It can't be blamed for later renders.
 * @param {Registration} registration
 * @param {number} commit
 */
export const caseOfWithdrawn = (registration, commit) =>
  caseOf(registration, 'gone', ({ calls, before, end, commit: latest }) =>
    end || latest < commit ? calls : before.filter((call) => call.commit < commit),
  );
