// Judges one tool. It goes through all that the handler can reach, and compares each value that is read there with
// its counterpart in the latest render. One that doesn't differ must still be proved to be current.
/** @import { Closures, Resolved } from './closures.js' */
/** @import { Age, Closure, Lag, Subject } from './page-types.ts' */
/** @import { Counterparts } from './counterparts.js' */
/** @import { Difference, Outcome, Read } from './types.ts' */
import { endsWithScopes, isOuter, keysWithin } from './closures.js';
import { createComparer } from './comparer.js';
import { findHelpers, findOrigins } from './origins.js';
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
  const { open, resolve, descend, narrow, entriesOf } = closures;
  const comparer = createComparer(subject, closures, show);
  const proof = createProof(subject, closures, firstSeen);
  const lineage = lineageOf(subject.component);
  /** @type {Map<unknown, Step>} */
  const steps = new Map();
  steps.set(subject.handler, {
    makers: [subject.effect],
    age: subject.isOfLatestRender ? 'latest' : 'earlier',
    distance: 0,
  });
  /** @param {unknown} value */
  const isData = (value) => functionsIn(value, (each) => entriesOf(each)?.values()).length === 0;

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
   * Compares what `reader` has with what the counterpart of `origin` has.
   * @param {Closure} reader
   * @param {Read} read
   * @param {{ closure: Closure, read: Read }} origin
   * @param {Resolved} [old]
   */
  function compareWithCounterpart(reader, read, origin, old = resolve(origin.closure, origin.read)) {
    const counterpart = counterparts.functions.get(origin.closure.fn);
    const latestClosure = open(counterpart?.latest);
    const latest = latestClosure && resolve(latestClosure, origin.read);
    if (!counterpart || !old || !latest) return;
    comparer.compare({
      reader,
      read,
      origin: origin.closure,
      name: origin.read.name,
      old,
      latest,
      lag: counterpart.lag,
    });
  }

  /**
   * Finds the effect or memo that created a function.
   * Several components may share its source, so the scopes must match too.
   * @param {Closure} closure
   * @param {Lag[]} likely
   */
  function findMaker(closure, likely) {
    if (closure.scopes.length === 0) return undefined;
    const isAround = (/** @type {Lag} */ { old, call }) =>
      call.kind === 'effect' && typeof old === 'function' && sourceOf(old).includes(closure.source);
    for (const lag of new Set([...likely, ...counterparts.lags.filter(isAround)])) {
      const maker = open(lag.old);
      const chain = maker && findHelpers(maker, closure, closures);
      const around = chain?.at(-1)?.scopes ?? [];
      const fits = endsWithScopes(closure.scopes, around);
      // Without a shared scope, any hook with this source could have created it.
      // So we accept only one that we came through.
      if (chain && fits && (around.length > 0 || likely.includes(lag))) return { lag, chain };
    }
    return undefined;
  }

  /**
   * @param {Closure} closure
   * @param {Read} read
   * @param {Resolved} found
   * @param {{ lag: Lag, chain: Closure[] }} maker
   * @param {ReturnType<typeof findOrigins>} origins
   * @param {Step} step
   */
  function compareWithMaker(closure, read, found, { lag, chain }, origins, step) {
    for (const origin of origins) {
      const then = resolve(origin.closure, origin.read);
      if (!then) continue;
      if (origin.isExact) {
        // A helper may be called several times, and only one of the calls passed this value.
        if (chain.length === 1 || Object.is(then.value, found.value)) {
          compareWithCounterpart(closure, read, origin, { ...then, value: found.value });
        }
      } else if (isData(found.value)) {
        if (isData(then.value)) {
          for (const each of narrow(origin.closure, origin.read))
            compareWithCounterpart(closure, read, { ...origin, read: each });
        } else if (origin.read.isCalled && counterparts.functions.has(then.value))
          reach(then.value, closure, { ...step, age: 'earlier' });
      }
    }
    if (origins.some(({ isExact }) => isExact)) return;
    // The source doesn't say where a loop's variable or an instance's field comes from, but an object's identity does.
    const known = counterparts.objects.get(lag);
    const index = found.trail.findIndex((value) => known?.has(value));
    if (index === -1 || closure.variables.get(read.name)?.isInModule) return;
    const rest = descend(known?.get(found.trail[index]), found.keys.slice(index));
    const latest = { ...rest, keys: [...found.keys.slice(0, index), ...rest.keys] };
    comparer.compare({ reader: closure, read, origin: chain[0] ?? closure, name: read.name, old: found, latest, lag });
  }

  /**
   * A function that a render kept for itself, as in `ref.current ??= …`, went through no hook. But it shares that
   * render's scope with the functions that did. Returns the same scope of the latest render.
   * @param {Closure} closure
   */
  function findLatestScope({ scopes }) {
    if (!scopes.some(({ object }) => Object.values(object).some(isReference))) return undefined;
    for (const lag of counterparts.lags.filter(({ call }) => call.component === subject.component)) {
      const [old = [], latest = []] = [lag.old, lag.latest].map((fn) => open(fn)?.scopes);
      if (!endsWithScopes(old, scopes) || latest.length !== old.length) continue;
      const outermostFirst = latest.slice(-scopes.length).reverse();
      return { lag, variables: Object.assign(Object.create(null), ...outermostFirst.map(({ object }) => object)) };
    }
    return undefined;
  }

  /**
   * A ref's value is stale if it was assigned by an effect that has missed a change.
   * @param {Closure} closure
   * @param {Read} read
   * @param {Resolved} found
   */
  function compareRefs(closure, read, { trail, keys }) {
    const index = keys.indexOf('current');
    if (index === -1) return;
    const [ref, held] = [trail[index], trail[index + 1]];
    for (const { closure: writer, entry } of counterparts.writers.get(ref) ?? []) {
      const within = entry.isExact && keysWithin(entry.under, keys.slice(index + 1));
      if (!within || !Object.is(descend(held, entry.under).value, resolve(writer, entry.read)?.value)) continue;
      compareWithCounterpart(closure, read, {
        closure: writer,
        read: { ...entry.read, keys: [...entry.read.keys, ...within] },
      });
    }
  }

  /**
   * Data from a `useMemo` is as old as what its function read.
   * @param {Read} read
   * @param {Resolved} found
   */
  function memosBehind({ name }, { trail }) {
    const [value] = trail;
    const isMemo = (/** @type {Lag | undefined} */ lag) => lag?.call.kind === 'memo' && lag.old !== lag.call.result;
    if (isReference(value)) {
      const made = trail.filter((each) => isReference(each) && peek(each, 'current') === undefined);
      return made.flatMap(
        (each) => (isMemo(counterparts.makers.get(each)) && isData(each) && counterparts.makers.get(each)) || [],
      );
    }
    // A number or a text has no identity, so the component's source must show that the variable is the memo's.
    const assignment = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}\\s*=[^=;]{1,400}$`);
    return counterparts.lags.filter((lag) => {
      const { component, result } = lag.call;
      if (!isMemo(lag) || !Object.is(result, value) || !component || !lineage.includes(component)) return false;
      if (typeof component.type !== 'function' || typeof lag.old !== 'function') return false;
      return sourceOf(component.type)
        .split(sourceOf(lag.old))
        .slice(0, -1)
        .some((before) => assignment.test(before.slice(-500)));
    });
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
  function visit(closure, reads, { makers, age: suggested, distance }) {
    const counterpart = counterparts.functions.get(closure.fn);
    const madeBy = counterparts.makers.get(closure.fn);
    const likely = madeBy ? [madeBy, ...makers] : makers;
    const maker = counterpart ? undefined : findMaker(closure, likely);
    const latestScope = counterpart || maker ? undefined : findLatestScope(closure);
    const lag = counterpart?.lag ?? maker?.lag ?? madeBy;
    const age = ageOf(closure, suggested, lag);
    const step = { makers: likely, age, distance: lag ? 0 : distance + 1 };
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
      const origins = maker ? findOrigins(maker.chain, closure, read, closures) : [{ closure, read, isExact: true }];
      if (counterpart) compareWithCounterpart(closure, read, { closure, read });
      else if (maker) compareWithMaker(closure, read, found, maker, origins, step);
      else if (latestScope && read.name in latestScope.variables) {
        const latest = descend(latestScope.variables[read.name], read.keys, closure);
        const { name } = read;
        comparer.compare({ reader: closure, read, origin: closure, name, old: found, latest, lag: latestScope.lag });
      }
      compareRefs(closure, read, found);

      const memos = isInModule || read.isTested || closure.author === 'library' ? [] : memosBehind(read, found);
      for (const { old } of memos) reach(old, closure, { ...step, age: 'memo' });
      const reading = {
        read,
        found,
        age: age === 'memo' ? 'earlier' : age,
        isInModule,
        origins: origins.filter(({ isExact }) => isExact),
        hasKnownMemo: memos.length > 0,
      };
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
