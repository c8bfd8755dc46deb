// Gathers what is needed to judge a tool: its handler, and the hooks that lag, which means that they still use the
// argument of an earlier render.
/** @import { Case, Component, HookCall, Lag, Registration } from './page-types.ts' */
import { lagsIn, lineageOf, react } from './react.js';
import { sourceOf } from './values.js';

/** How many lagging hooks are read in components that own no tool, and are above none that does. */
const OTHER_LAGS_LIMIT = 600;

/**
 * @param {Registration} registration
 * @param {Case['state']} state
 * @param {(component: Component) => HookCall[]} callsOf The render of each component by which the tool is judged.
 * @param {Lag[]} [lagsOfPage] The tool's effect is added, if it lags only because it hasn't replaced the tool.
 * @returns {Case}
 */
function caseOf({ id, tool, owner }, state, callsOf, lagsOfPage) {
  const ancestors = lineageOf(owner?.effect.component);
  const [component, ...above] = ancestors.map((each) => ({ ...each, calls: callsOf(each) }));
  const about = { tool, component: component?.name, registration: id, state, editedAt: owner?.editedAt ?? 0 };
  if (!owner || !component) return { ...about, reason: 'no-effect' };
  const { effect, create, handler, first } = owner;
  if (typeof handler !== 'function') return { ...about, reason: 'opaque' };

  const call = component.calls[effect.index ?? -1];
  // The effect has run again and left the tool as it was, as it does behind a guard such as `if (done) return`.
  const mayRenew = call && call.commit > effect.commit && call.used !== create && owner.isLate;
  const hasEffectsDue = ancestors.some(({ calls, end }) => !end && calls.some(({ progress }) => progress === 'due'));
  if (state === 'gone' ? mayRenew : hasEffectsDue) return { ...about, reason: 'unsettled' };
  if (!call) return { ...about, reason: 'one-render' };

  const lags = lagsOfPage && !component.end ? lagsOfPage : [component, ...above].flatMap(({ calls }) => lagsIn(calls));
  const known = lags.find((lag) => lag.call === call && lag.old === create);
  const lag = known ?? { call, old: create, latest: call.given };
  if (!known && call !== effect) lags.push(lag);
  const hasRenderedAgain = call.commit > (first.component === effect.component ? first : effect).commit;
  return {
    ...about,
    state: mayRenew ? 'renewing' : state,
    subject: {
      tool,
      handler,
      lineage: [component, ...above],
      effect: lag,
      isOfLatestRender: call === effect,
      lags,
      hasRenderedAgain,
    },
  };
}

/**
 * Any component may have handed a function to a tool's owner, so the hooks of the whole page count. On a large page,
 * the many copies of one hook, as in the buttons of a widget library, are the first to be left out.
 * @param {Registration[]} registrations
 * @returns {Case[]}
 */
export function casesOfLive(registrations) {
  const related = new Set(registrations.flatMap(({ owner }) => lineageOf(owner?.effect.component)));
  const others = [...react.mounted].flatMap((component) => (related.has(component) ? [] : lagsIn(component.calls)));
  const rarestFirst = [...Map.groupBy(others, ({ old }) => sourceOf(old)).values()].sort((a, b) => a.length - b.length);
  const lags = [
    ...[...related].flatMap(({ calls }) => lagsIn(calls)),
    ...rarestFirst.flat().slice(0, OTHER_LAGS_LIMIT),
  ];
  return registrations.map((each) => ({
    ...caseOf(each, 'live', ({ calls }) => calls, lags),
    editedAt: react.editedAt,
  }));
}

/**
 * A withdrawn tool is judged as it was before the commit that withdrew it. It can't be blamed for later renders.
 * @param {Registration} registration
 * @param {number} commit
 */
export function caseOfWithdrawn(registration, commit) {
  const isEarlier = (/** @type {HookCall} */ call) => call.commit < commit;
  return caseOf(registration, 'gone', ({ calls, before, end }) =>
    end || calls.every(isEarlier) ? calls : before.filter(isEarlier),
  );
}
