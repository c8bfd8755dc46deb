// Judges one tool. It goes through all that the handler can reach, and compares each value that is read there with
// its counterpart in the latest render. One that doesn't differ must still be proved to be current.
/** @import { Closures } from './closures.js' */
/** @import { Age, Closure, Lag, Subject } from './page-types.ts' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Difference, Outcome, Read } from './types.ts' */
import { isOuter } from './closures.js';
import { createComparer } from './comparer.js';
import { createDifferenceFinder } from './differences.js';
import { createProof } from './proof.js';
import { lineageOf } from './react.js';
import { alwaysCurrent, functionsIn, isReference, peek, sourceOf } from './values.js';

/**
 * @typedef {object} Step A function that the handler reaches.
 * @property {Lag[]} makers The hooks that made a function on the way here, and so may have made this one.
 * @property {Age | 'memo'} age A memo's function is only compared, since the proof is needed of its result.
 * @property {number} distance How many functions in a row on the way here belong to no render.
 */

const FUNCTIONS_LIMIT = 500;
/** How many calls deep code is followed that may be a library's, and belongs to no render. */
const DISTANCE_LIMIT = 5;
/** These hand control to listeners, which can't be seen from here. */
const SENDS_EVENT = /\b(dispatchEvent|postMessage|(?<=\.)emit)(?=\()/;
/** This runs ahead of the app, so the globals that are there now are the browser's. */
const BUILT_INS = new Set([globalThis, EventTarget.prototype].flatMap(Object.getOwnPropertyNames)).add('arguments');

/**
 * @param {Subject} subject
 * @param {Counterparts} counterparts
 * @param {Closures} closures
 * @param {(variable: string, old: unknown, latest: unknown) => Difference} show
 * @param {Map<string, unknown>} firstSeen
 * @returns {Outcome}
 */
export function judgeTool(subject, counterparts, closures, show, firstSeen) {
  const { open, resolve, narrow, entriesOf } = closures;
  const comparer = createComparer(subject, closures, show);
  const examine = createDifferenceFinder(subject, counterparts, closures, comparer);
  const proof = createProof(subject, closures, firstSeen);
  const lineage = lineageOf(subject.component);
  /** @type {Map<unknown, Step>} */
  const steps = new Map();
  steps.set(subject.handler, {
    makers: [subject.effect],
    age: subject.isOfLatestRender ? 'latest' : 'earlier',
    distance: 0,
  });

  /**
   * Returns this tool's entry if `container` is a table of tools. The other entries must not make this tool stale.
   * @param {unknown} container
   */
  function ownEntryIn(container) {
    const entries = entriesOf(container);
    return (
      entries?.get(subject.tool) ??
      [...(entries?.values() ?? [])].find((each) => typeof each === 'object' && peek(each, 'name') === subject.tool)
    );
  }

  /**
   * Adds the functions that a value is or holds. The lists that a library keeps, such as its listeners, are skipped.
   * @param {unknown} value
   * @param {Closure} reader
   * @param {Step} step
   */
  function reach(value, reader, step) {
    const start = ownEntryIn(value) ?? value;
    if (start === value && typeof value !== 'function' && reader.author === 'library') return;
    /** @param {unknown} container */
    function contentsOf(container) {
      const own = ownEntryIn(container);
      return isReference(own) ? [own] : entriesOf(container)?.values();
    }
    for (const fn of functionsIn(start, contentsOf)) if (!steps.has(fn)) steps.set(fn, step);
  }

  /**
   * A function that `bind` made has no script, and counts as its target's author's.
   * @param {Closure} closure
   */
  const isLibrary = (closure) =>
    (closure.location ? closure : open(closure.variables.get('target')?.value))?.author === 'library';

  /**
   * What a function is known to be corrects what the way to it suggests.
   * @param {Closure} closure
   * @param {Step['age']} suggested
   * @param {Lag | undefined} lag The hook that shows from which render it is.
   * @returns {Step['age']}
   */
  function ageOf({ fn, source, scopes }, suggested, lag) {
    if (alwaysCurrent.has(fn)) return 'latest';
    if (suggested === 'memo' || (lag === subject.effect && subject.isOfLatestRender)) return suggested;
    const isInRender =
      scopes.some(({ description }) => /^Closure \((use)?[A-Z]/.test(description)) ||
      lineage.some(({ type }) => typeof type === 'function' && sourceOf(type).includes(source));
    // `useState(createStore)` keeps a store of the first render, which is what it is meant to do.
    if (suggested === 'store') return isInRender || (lag && lag.call.kind !== 'initial') ? 'earlier' : suggested;
    return lag ? 'earlier' : suggested;
  }

  /**
   * A global that the app has added is a variable like any other, of which no earlier value is known.
   * @param {Read} read
   */
  function isGlobalOfApp({ name, keys, isWrite }) {
    const global = name === 'window' || name === 'globalThis' ? (keys[0] ?? name) : name;
    return !isWrite && !(typeof global === 'string' && BUILT_INS.has(global));
  }

  /**
   * @param {Closure} closure
   * @param {Read[]} reads
   * @param {Step} stepHere
   */
  function visit(closure, reads, { makers: makersOnTheWay, age: suggested, distance }) {
    const { makers, lag, compareRead } = examine(closure, makersOnTheWay);
    const age = ageOf(closure, suggested, lag);
    const step = { makers, age, distance: lag ? 0 : distance + 1 };
    // What a library keeps for itself is no copy of the app's state.
    const needsProof = age !== 'memo' && !isLibrary(closure);

    const event = needsProof && SENDS_EVENT.exec(closure.source);
    if (event) comparer.doubt('event', closure, { name: event[0], keys: [], offset: event.index });

    for (const read of reads.filter(isOuter).flatMap((each) => narrow(closure, each))) {
      const found = resolve(closure, read);
      if (!found) {
        if (needsProof && isGlobalOfApp(read)) comparer.doubt('unproven', closure, read);
        continue;
      }
      const isInModule = Boolean(closure.variables.get(read.name)?.isInModule);
      const { origins, memos, helpers } = compareRead(read, found);
      for (const helper of helpers) reach(helper, closure, { ...step, age: 'earlier' });
      for (const memo of memos) reach(memo, closure, { ...step, age: 'memo' });
      const hasKnownMemo = memos.length > 0;
      const reading = { read, found, age: age === 'memo' ? 'earlier' : age, isInModule, origins, hasKnownMemo };
      const doubt = needsProof && proof.findDoubt(reading);
      if (doubt) comparer.doubt(doubt.reason, closure, read, doubt.mayBeLiteral);

      // A library's module variables hold no values of a render, except in a table of tools.
      const limits = {
        app: Infinity,
        unknown: isInModule ? 2 : DISTANCE_LIMIT,
        library: isInModule ? 0 : DISTANCE_LIMIT,
      };
      const isFollowed =
        step.distance < limits[closure.author] || counterparts.functions.has(found.value) || ownEntryIn(found.value);
      if (read.isTested || !isFollowed) continue;
      reach(found.value, closure, { ...step, age: age === 'memo' ? age : proof.ageBehind(reading) });
    }
  }

  for (const [fn, step] of steps) {
    if (steps.size > FUNCTIONS_LIMIT) comparer.doubtTool('too-large');
    if (steps.size > FUNCTIONS_LIMIT || comparer.isStale()) break;
    if (counterparts.replaced.has(fn) && !alwaysCurrent.has(Object(fn))) comparer.doubtTool('outdated');
    const closure = open(fn);
    if (closure?.summary) visit(closure, closure.summary.reads, step);
    else if (closure) comparer.doubtTool('opaque');
  }
  if (counterparts.replaced.has(subject.effect.old)) comparer.doubtTool('outdated');
  return comparer.outcome();
}
