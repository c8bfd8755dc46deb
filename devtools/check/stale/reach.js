// Judges one tool. It goes through all that the handler can reach, and compares each value that is read there with
// its counterpart in the latest render. One that doesn't differ must still be proved to be current.
/** @import { Copies } from './copies.js' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Closure, Lag, Reading, Subject } from './page-types.ts' */
/** @import { Age } from './proof.js' */
/** @import { Objection, Read } from './types.ts' */
/** @import { Difference, Reason } from './verdicts.ts' */
import {
  entriesOf,
  functionsIn,
  globalOf,
  isOuter,
  isReadable,
  locationIn,
  narrow,
  open,
  resolve,
  valuesIn,
} from './closures.js';
import { compareByIdentity, compareOrigin, shownOf, weigh } from './differences.js';
import { findMaker, findMemos, findSibling, isData, isWrittenIn, traceRead, traceRef } from './origins.js';
import { createProof } from './proof.js';
import { alwaysCurrent, isNative, isReference, peek } from './values.js';

/**
 * @typedef {object} Step A function that the handler reaches.
 * @property {Lag[]} makers The hooks that made a function on the way here, and so may have made this one.
 * @property {Age | 'done'} age `done`: it has computed a value that is read. It is only compared, since the proof is
 * needed of that value.
 * @property {number} distance How many functions in a row on the way here belong to no render.
 */

const FUNCTIONS_LIMIT = 500;
/** How many calls deep code that belongs to no render is followed. A library's module holds no values of a render. */
const DISTANCES = { app: Infinity, unknown: 5, library: 5 };
const DISTANCES_IN_A_MODULE = { app: Infinity, unknown: 2, library: 0 };
/** The scope of a component or a hook. A name of one or two letters is a minifier's, and says nothing. */
const RENDER_SCOPE = /^Closure \((use[A-Z]|[A-Z]\w\w)/;
/** These hand control to listeners, which can't be seen from here. */
const SENDS_EVENT = /^(bound )*(dispatchEvent|postMessage|emit|click|submit|requestSubmit)$/;
/** This runs ahead of the app, so the globals that are there now are the browser's. */
const BUILT_INS = new Set([globalThis, EventTarget.prototype].flatMap(Object.getOwnPropertyNames)).add('arguments');

/**
 * A global that the app has added is a variable like any other, of which no earlier value is known.
 * @param {Read} read
 */
const isGlobalOfApp = (read) => !read.isWrite && !BUILT_INS.has(globalOf(read));

/** @param {unknown} value A built-in keeps its name under any variable, and when it is bound. */
const sendsEvent = (value) => isNative(value) && SENDS_EVENT.test(`${peek(value, 'name')}`);

/**
 * A function that `bind` made has no script, and counts as its target's author's.
 * @param {Closure} closure
 */
const isLibrary = (closure) =>
  (closure.location ? closure : open(closure.variables.get('target')?.value))?.author === 'library';

/**
 * @param {Subject} subject
 * @param {Counterparts} counterparts
 * @param {Copies} copies
 * @param {(variable: string, old: unknown, latest: unknown) => Difference} show
 * @returns {Objection[]}
 */
export function judgeTool(subject, counterparts, copies, show) {
  const { tool, handler, effect, lineage, isOfLatestRender } = subject;
  const proof = createProof(subject, copies);
  /** @type {Objection[]} */
  const doubts = subject.hasRenderedAgain ? [] : [{ reason: 'one-render' }];
  /** @type {Objection | undefined} */
  let stale;
  /** @type {Map<unknown, Step>} */
  const steps = new Map([[handler, { makers: [effect], age: isOfLatestRender ? 'latest' : 'earlier', distance: 0 }]]);

  /**
   * @param {{ reason: Reason, unlessLiteral?: string }} doubt
   * @param {Closure} closure
   * @param {Read} read
   */
  function addDoubt(doubt, closure, { name, keys, offset, isCalled, isOfMethod }) {
    const shown = (isCalled && !isOfMethod ? keys.slice(0, -1) : keys).filter((key) => typeof key === 'string');
    doubts.push({ ...doubt, variable: [name, ...shown].join('.'), location: locationIn(closure, offset) });
  }

  /**
   * Returns this tool's entry if `container` is a table of tools. The other entries must not make this tool stale.
   * @param {unknown} container
   */
  const ownEntryIn = (container) =>
    entriesOf(container)?.get(tool) ??
    valuesIn(container).find((each) => typeof each === 'object' && peek(each, 'name') === tool);

  /**
   * Adds the functions that a value is or holds.
   * @param {unknown} value
   * @param {Step} step
   */
  function reach(value, step) {
    /** @param {unknown} container */
    function contentsOf(container) {
      const own = ownEntryIn(container);
      return isReference(own) ? [own] : valuesIn(container);
    }
    for (const fn of functionsIn(value, contentsOf)) if (!steps.has(fn)) steps.set(fn, step);
  }

  /**
   * @param {Reading} reading
   * @param {number} distance
   */
  function isFollowed({ closure: { author }, read, found: { value, isInModule } }, distance) {
    if (read.isTested) return false;
    if (ownEntryIn(value) || counterparts.functions.has(value)) return true;
    // The lists that a library keeps, such as its listeners, are skipped.
    if (author === 'library' && typeof value !== 'function') return false;
    return distance < (isInModule ? DISTANCES_IN_A_MODULE : DISTANCES)[author];
  }

  /**
   * What a function is known to be corrects what the way to it suggests.
   * @param {Closure} closure
   * @param {Step['age']} suggested
   * @param {Lag | undefined} lag The hook that shows from which render it is.
   * @returns {Step['age']}
   */
  function ageOf(closure, suggested, lag) {
    if (alwaysCurrent.has(closure.fn)) return 'latest';
    if (suggested === 'done' || (lag === effect && isOfLatestRender)) return suggested;
    if (suggested !== 'store') return lag ? 'earlier' : suggested;
    const isInRender =
      closure.scopes.some(({ description }) => RENDER_SCOPE.test(description)) ||
      lineage.some((each) => isWrittenIn(each, closure));
    // `useState(createStore)` keeps a store of the first render, which is what it is meant to do.
    return isInRender || (lag && lag.call.kind !== 'initial') ? 'earlier' : suggested;
  }

  /**
   * Compares one read with the latest render. Returns the reads that took this very value from a render, and the
   * render's functions that computed it.
   * @param {Reading} reading
   * @param {ReturnType<typeof findMaker>} maker
   * @param {Closure} [sibling]
   */
  function compareRead(reading, maker, sibling) {
    const { closure, read, found } = reading;
    const own = (sibling ? [closure, sibling] : [closure]).map((closure) => ({ closure, read, isExact: true }));
    const origins = (maker ? traceRead(maker.chain, reading) : own).filter((origin) => {
      const then = resolve(origin.closure, origin.read);
      // A helper may be called several times, and only one of the calls passed this value.
      return then && (!origin.isExact || maker?.chain.length === 1 || Object.is(then.value, found.value));
    });
    const exact = origins.filter(({ isExact }) => isExact);
    const comparisons = [
      ...[...origins, ...traceRef(reading, counterparts)].flatMap((each) => compareOrigin(each, found, counterparts)),
      ...(maker && exact.length === 0 ? compareByIdentity(reading, maker.lag, counterparts) : []),
    ];
    for (const comparison of comparisons) {
      const reason = weigh(comparison, reading, subject);
      if (reason === 'stale')
        stale ??= { reason, ...show(...shownOf(comparison)), location: locationIn(closure, read.offset) };
      else if (reason) addDoubt({ reason }, closure, read);
    }
    const called = origins.filter(({ isExact, read }) => !isExact && read.isCalled && isData(found.value));
    const helpers = called.map(({ closure, read }) => resolve(closure, read)?.value);
    return { exact, helpers: helpers.filter((helper) => counterparts.functions.has(helper)) };
  }

  /**
   * @param {Closure} closure
   * @param {Step} step
   */
  function visit(closure, step) {
    const counterpart = counterparts.functions.get(closure.fn);
    const madeBy = counterparts.makers.get(closure.fn);
    const makers = madeBy ? [madeBy, ...step.makers] : step.makers;
    const maker = counterpart ? undefined : findMaker(closure, makers, counterparts.lags);
    const sibling = counterpart || maker ? undefined : findSibling(closure, lineage[0]);
    const lag = counterpart?.lag ?? maker?.lag ?? madeBy;
    const age = ageOf(closure, step.age, lag);
    const distance = lag ? 0 : step.distance + 1;
    // What a library keeps for itself is no copy of the app's state.
    const needsProof = age !== 'done' && !isLibrary(closure);

    // A function of the app's own may have such a name, and is followed like any other.
    const event = closure.calls.find(
      ({ name, isMethod }) => SENDS_EVENT.test(name) && (isMethod || BUILT_INS.has(name)),
    );
    if (needsProof && event) addDoubt({ reason: 'event' }, closure, { ...event, keys: [] });

    for (const read of closure.reads.filter(isOuter).flatMap((each) => narrow(closure, each))) {
      const found = resolve(closure, read);
      if (!found && needsProof && (isGlobalOfApp(read) || copies.isInStorage(read)))
        addDoubt({ reason: 'unproven' }, closure, read);
      if (!found) continue;
      if (needsProof && sendsEvent(found.value)) addDoubt({ reason: 'event' }, closure, read);
      if (needsProof && age === 'earlier' && read.isFallback && !found.isInModule && !found.keys.includes('current')) {
        addDoubt({ reason: 'fallback', unlessLiteral: read.name }, closure, read);
        continue;
      }
      const reading = { closure, read, found };
      const { exact, helpers } = compareRead(reading, maker, sibling);
      const memos = findMemos(reading, counterparts, lineage);
      for (const fn of [...helpers, ...memos]) reach(fn, { makers, distance, age: 'done' });
      const doubt = needsProof && proof.findDoubt(reading, age, exact, memos.length > 0);
      if (doubt) addDoubt(doubt, closure, read);
      if (!isFollowed(reading, distance)) continue;
      reach(found.value, { makers, distance, age: age === 'done' ? age : proof.ageBehind(reading, age) });
    }
  }

  for (const [fn, step] of steps) {
    if (steps.size > FUNCTIONS_LIMIT) return [...doubts, { reason: 'too-large' }];
    if (counterparts.replaced.has(fn) && !alwaysCurrent.has(Object(fn))) doubts.push({ reason: 'outdated' });
    const closure = open(fn);
    if (closure && !isReadable(closure)) doubts.push({ reason: 'opaque' });
    else if (closure) visit(closure, step);
    if (stale) return [stale];
  }
  return counterparts.replaced.has(effect.old) ? [...doubts, { reason: 'outdated' }] : doubts;
}
