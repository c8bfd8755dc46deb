// The part of the judge that runs in the page, ahead of the app's own scripts.
/** @import { Log } from '../../meter/log.js' */
/** @import { Case, Lag } from './page-types.ts' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Judgement, Opened, Summary } from './types.ts' */
import { createClosures } from './closures.js';
import { findCounterparts } from './counterparts.js';
import { followEffects } from './effects.js';
import { HANDLE, PAUSE } from './names.js';
import { judgeTool } from './reach.js';
import { followReact } from './react.js';
import { createRegistrations } from './registrations.js';
import { createShapes } from './shapes.js';
import { followProxies } from './values.js';

/** @typedef {(registration: number, about: { tool: string, component?: string }) => void} OrphanListener */

/**
 * @typedef {object} Listeners
 * @property {OrphanListener} onOrphaned The last component that registered a tool has unmounted, and left it there.
 * @property {() => void} onSecondOwner Two components have offered the toolkit a tool under one name.
 */

const SPEC_WATCHER = Symbol.for('webmcp-lab.spec-watcher');

/**
 * Call it in each document before the app loads. Frames of the same origin share the judge of the top window.
 * @param {Listeners} listeners
 */
export function watchClosures(listeners) {
  // A window of another origin has no visible prototype.
  const host = top && Object.getPrototypeOf(top) ? top : window;
  if (!Object.hasOwn(host, HANDLE)) Object.defineProperty(host, HANDLE, { value: createJudge() });
  return /** @type {ReturnType<typeof createJudge>} */ (Reflect.get(host, HANDLE)).join(window, listeners);
}

function createJudge() {
  const effects = followEffects();
  const react = followReact({ runEffect: effects.run, onUnmount: reportOrphans, onHotReload: () => firstSeen.clear() });
  const registrations = createRegistrations(react, effects);
  const shapes = createShapes();
  /** @type {Map<string, OrphanListener | undefined>} */
  const listenerOfTool = new Map();
  const followed = new WeakSet();
  /** @type {Map<string, unknown>} */
  const firstSeen = new Map();
  let isReportDue = false;
  let changes = 0;

  async function reportOrphans() {
    if (isReportDue) return;
    isReportDue = true;
    await undefined;
    isReportDue = false;
    for (const { id, tool, owner } of registrations.takeOrphans()) {
      listenerOfTool.get(tool)?.(id, { tool, component: owner?.effect.component?.name });
    }
  }

  /**
   * An old polyfill withdraws a tool by its name, and the meter doesn't see that.
   * @param {{ registerTool: unknown, unregisterTool?: (name: string) => unknown } | undefined} context
   */
  function followUnregistering(context) {
    const original = context?.unregisterTool;
    if (!context || !original || followed.has(context)) return;
    followed.add(context);
    const unregisterTool = (/** @type {string} */ name) => {
      registrations.removeByName(name);
      return original.call(context, name);
    };
    Reflect.set(context, 'unregisterTool', unregisterTool);
  }

  return {
    /**
     * @param {Window & typeof globalThis} realm
     * @param {Listeners} listeners
     */
    join(realm, { onOrphaned, onSecondOwner }) {
      effects.watch(realm);
      followProxies(realm);
      react.watch(realm);
      shapes.watch(realm);
      Reflect.set(realm, SPEC_WATCHER, (/** @type {unknown} */ spec) => registrations.noteSpec(spec, onSecondOwner));
      // Closures are lost with their document, so the page pauses here while Node scans it one last time.
      realm.addEventListener(
        'beforeunload',
        () => realm === top && !registrations.isEmpty() && Reflect.get(realm, PAUSE)?.(),
      );

      return {
        isOrphaned: registrations.isOrphaned,
        siteOfSpec: registrations.siteOfSpec,
        /**
         * Follows the registrations in a meter's log. Returns a function that stops it.
         * @param {Log} log
         */
        follow: (log) =>
          log.subscribe((event, definition, signal) => {
            if ('form' in event) return;
            if (['register', 'abort', 'rejection'].includes(event.type)) changes++;
            if (event.type === 'register') {
              listenerOfTool.set(event.tool, onOrphaned);
              followUnregistering(Reflect.get(realm.document, 'modelContext'));
              // An effect may register after an `await`, when its component has already gone.
              if (registrations.add(event.registration, event.tool, definition, signal)?.end) reportOrphans();
            } else if (event.type === 'abort' || (event.type === 'rejection' && event.refused)) {
              registrations.remove(event.registration, event.tool, event.type === 'rejection');
            }
          }),
      };
    },

    isOrphaned: registrations.isOrphaned,

    /** This stays the same for as long as nothing commits, and no tool comes or goes. */
    version: () => `${performance.timeOrigin} ${react.commits} ${changes}`,

    /** @param {boolean} recordValues */
    beginScan: (recordValues) =>
      createScan(registrations.takeCases(), react, shapes.createShow(recordValues), firstSeen),
  };
}

/**
 * One scan of all tools. Node calls `pass` and `add` alternately, until a pass needs no further function opened.
 * @param {Case[]} cases
 * @param {ReturnType<typeof followReact>} react
 * @param {Parameters<typeof judgeTool>[3]} show
 * @param {Parameters<typeof judgeTool>[4]} firstSeen
 */
function createScan(cases, react, show, firstSeen) {
  const closures = createClosures(react.isSetter);
  // A property is read only once. Reading the refs now makes them agree with the renders that they are judged by.
  for (const { held, result } of cases.flatMap((each) => ('subject' in each ? each.subject.calls : []))) {
    if (held) closures.descend(result, ['current']);
  }
  /** @type {Function[]} */
  let asked = [];
  /** @type {Judgement[]} */
  let judgements = [];

  /** @returns {Judgement[]} */
  function judgeAll() {
    /** @type {Map<Lag[], Counterparts>} */
    const shared = new Map();
    return cases.map((each) => {
      if (!('subject' in each)) return { ...each, verdict: 'open', doubts: [{ reason: each.reason }] };
      const { subject, ...about } = each;
      const { lags, effect, component } = subject;
      try {
        const common = shared.get(lags) ?? findCounterparts(lags, closures);
        shared.set(lags, common);
        const counterparts =
          subject.isOfLatestRender || lags.includes(effect) ? common : findCounterparts([effect], closures, common);
        return { ...about, component: component.name, ...judgeTool(subject, counterparts, closures, show, firstSeen) };
      } catch {
        // Reading some objects throws. The other tools must still get their verdicts.
        return { ...about, component: component.name, verdict: 'open', doubts: [{ reason: 'opaque' }] };
      }
    });
  }

  return {
    sample: react.sample,
    isProduction: react.isProduction,

    /** Returns the functions to open. If there are none, `judgements` is final. */
    pass() {
      judgements = judgeAll();
      asked = [...closures.wanted];
      return asked;
    },

    /**
     * @param {number} start The index among the functions that `pass` returned of the first that is answered here.
     * @param {Opened[]} opened
     * @param {(Summary | null)[]} summaries
     * @param {any[]} parts For each function its scopes, or its target, `this` and arguments if it is bound.
     */
    add(start, opened, summaries, ...parts) {
      for (const [index, about] of opened.entries()) {
        const [target, self, args] = parts.splice(0, about.isBound ? 3 : 1);
        const fn = asked[start + index];
        if (fn) closures.add(fn, about, summaries[about.summary], about.isBound ? { target, self, args } : target);
      }
    },

    judgements: () => JSON.stringify(judgements),

    /** For a browser whose closures can't be opened. */
    withoutReading: () =>
      JSON.stringify(
        cases.map((each) => ({ ...each, subject: undefined, verdict: 'unjudged', reason: 'no-devtools' })),
      ),
  };
}
