// The part of the judge that runs in the page, ahead of the app's own scripts.
/** @import { Log } from '../../meter/log.js' */
/** @import { Copies } from './copies.js' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Case, Lag } from './page-types.ts' */
/** @import { Objection } from './types.ts' */
import { addOpened, descend, forgetClosures, wanted } from './closures.js';
import { findCopies } from './copies.js';
import { findCounterparts } from './counterparts.js';
import { followEffects } from './effects.js';
import { HANDLE, PAUSE } from './names.js';
import { judgeTool } from './reach.js';
import { followReact, react } from './react.js';
import * as registrations from './registrations.js';
import { createShow, followSecrets } from './shapes.js';
import { followProxies, remember } from './values.js';

/**
 * @typedef {object} Listeners
 * @property {(registration: number, about: { tool: string }) => void} onOrphaned The last component that registered a
 * tool has unmounted, and left it there.
 * @property {() => void} onSecondOwner Two components have offered the toolkit a tool under one name.
 */

const SPEC_WATCHER = Symbol.for('webmcp-lab.spec-watcher');
/** How many commits, registrations and withdrawals there had been when the latest scan began. */
let changesScanned = -1;

/**
 * Call it in each document before the app loads. Frames of the same origin use the top window's copy of these modules.
 * @param {Listeners} listeners
 */
export function watchClosures(listeners) {
  // A window of another origin has no visible prototype.
  const host = top && Object.getPrototypeOf(top) ? top : window;
  const { isOrphaned, takeCases } = registrations;
  if (!Object.hasOwn(host, HANDLE)) {
    Object.defineProperty(host, HANDLE, { value: { join, beginScan, isOrphaned, takeCases } });
  }
  return /** @type {{ join: typeof join }} */ (Reflect.get(host, HANDLE)).join(window, listeners);
}

/**
 * @param {Window & typeof globalThis} realm
 * @param {Listeners} listeners
 */
function join(realm, { onOrphaned, onSecondOwner }) {
  followEffects(realm);
  followProxies(realm);
  followReact(realm, registrations.reportOrphans);
  followSecrets(realm);
  Reflect.set(realm, SPEC_WATCHER, (/** @type {unknown} */ spec) => registrations.noteSpec(spec, onSecondOwner));
  // Closures are lost with their document, so the page pauses here while Node scans it one last time.
  if (realm === top)
    realm.addEventListener('beforeunload', () => registrations.changes && Reflect.get(realm, PAUSE)?.());

  const follow = (/** @type {Log} */ log) => registrations.follow(log, realm.document, onOrphaned);
  return { follow, isOrphaned: registrations.isOrphaned, siteOfSpec: registrations.siteOfSpec };
}

/**
 * Begins a scan of all tools. Node then calls `pass` and `add` in turn, until a pass needs no further function opened.
 * @param {boolean} recordValues
 * @param {boolean} onlyIfChanged Gives false if nothing has committed since the last scan, and no tool has come or gone.
 */
function beginScan(recordValues, onlyIfChanged) {
  const changes = react.commits + registrations.changes;
  if (onlyIfChanged && changes === changesScanned) return false;
  changesScanned = changes;

  const cases = registrations.takeCases();
  const show = createShow(recordValues);
  forgetClosures();
  // A property is read only once. Reading the refs now makes them agree with the renders that they are judged by.
  for (const { held, result } of cases.flatMap(({ subject }) => subject?.lineage[0].calls ?? [])) {
    if (held) descend(result, ['current']);
  }
  /** @type {Map<Lag[], Counterparts>} */
  const counterparts = new Map();
  /** @type {Map<Counterparts, Copies>} */
  const copies = new Map();
  const handlers = cases.map(({ subject }) => subject?.handler);
  /** @type {object[]} */
  let judgements = [];

  /**
   * @param {Case} each
   * @returns {Objection[]}
   */
  function objectionsTo({ subject, reason }) {
    if (!subject) return [{ reason: react.sample ? reason : 'no-react' }];
    try {
      const pairs = remember(counterparts, subject.lags, findCounterparts);
      const copied = remember(copies, pairs, () => findCopies(pairs, handlers));
      return judgeTool(subject, pairs, copied, show);
    } catch {
      // Reading some objects throws. The other tools must still get their verdicts.
      return [{ reason: 'opaque' }];
    }
  }

  return {
    sample: react.sample,
    isProduction: react.isProduction,
    add: addOpened,

    /** Judges by the functions that are open, and returns those that are missing. */
    pass() {
      counterparts.clear();
      copies.clear();
      judgements = cases.map((each) => ({ ...each, subject: undefined, objections: objectionsTo(each) }));
      return [...wanted];
    },

    finish() {
      forgetClosures();
      return JSON.stringify(judgements);
    },
  };
}
