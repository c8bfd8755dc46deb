// Knows which calls are in flight. A write keeps its place in its queue from its arrival, through its prompt and its
// handler, until React has committed what it wrote. So writes run in the order sent, and each sees the one before.
/** @import { Call, Phase, Shared } from './types.ts' */
import { ToolError } from '../errors.js';
import { ABANDONED_MS, BRIEF_MS, BUSY_MS } from '../limits.js';
import { waitAtMost } from '../waiting.js';

/** @param {Call} call */
const stillRuns = ({ name }) =>
  `an earlier call of "${name}" has been running for 20 s. Try again later. For the page's developer: give a long ` +
  "job its own queue, such as queue: 'import'. A tool that stops another, calls another or opens a prompt of its " +
  'own needs queue: false.';

/** @param {Call} call */
const isUncommitted = ({ name }) =>
  `the page is busy: after 20 s it still hasn't shown the changes of an earlier call of "${name}", since an action ` +
  'or a navigation is pending. Try again later.';

/** @type {(call: Call, reason: string) => ToolError} */
export const didNotRun = ({ name }, reason) =>
  new ToolError('failed', name, `"${name}" did not run, because ${reason}`);

/** @param {Call} call */
export const hasStarted = ({ phase }) => phase !== 'waiting' && phase !== 'asking';

/**
 * True while a handler may have uncommitted updates.
 * @param {Shared} shared
 */
export const isWriting = ({ writes }) => [...writes].some(hasStarted);

/** @param {Call} call The first in its queue. */
const callsBehind = ({ queue }) => [...(queue?.calls ?? [])].slice(1);

/** @type {(call: Call, reason: string, isAffected?: (other: Call) => boolean) => void} */
export function failCallsBehind(call, reason, isAffected = () => true) {
  for (const other of callsBehind(call).filter(isAffected)) other.stop(didNotRun(other, reason));
}

/**
 * Gives a call its place at once, and returns the function that waits for its turn.
 * @param {Call} call
 */
export function join(call) {
  const { writes } = call.shared;
  const key = call.owner.spec.queue ?? call.mayWrite;
  const turn = key ? enqueue(call, key) : undefined;
  const earlier = call.mayWrite ? [] : [...writes];
  if (call.mayWrite) writes.add(call);
  return () => Promise.all([turn, waitForWrites(earlier, call.shared)]);
}

/**
 * @param {Call} call
 * @param {string | true} key
 * @returns {Promise<void> | undefined} Resolves when the calls in front have been released.
 */
function enqueue(call, key) {
  const { queues } = call.shared;
  const queue = queues.get(key) ?? { key, calls: new Set() };
  const [first] = queue.calls;
  if (first?.phase === 'overdue') throw didNotRun(call, stillRuns(first));
  queues.set(key, queue);
  queue.calls.add(call);
  call.queue = queue;
  if (!first) return;
  if (first.phase === 'asking') call.options.onStatus?.('behind_prompt');
  // The wait for a commit counts from when a call begins it.
  if (first.phase === 'committing' && queue.calls.size === 2) setPhase(first, 'committing');
  return new Promise((resolve) => {
    call.startTurn = resolve;
  });
}

/**
 * A read gives the writes that were sent before it a moment, but it never waits for a person.
 * @param {Call[]} earlier
 * @param {Shared} shared
 */
function waitForWrites(earlier, { writes, readers }) {
  /** @param {Call} write */
  function isOnItsWay(write) {
    const [first = write] = write.queue?.calls ?? [];
    return writes.has(write) && first.phase !== 'asking';
  }
  async function wait() {
    for (const write of earlier) while (isOnItsWay(write)) await new Promise((wake) => readers.push(wake));
  }
  return earlier.some(isOnItsWay) ? waitAtMost(wait(), BRIEF_MS) : undefined;
}

/** @param {Call} call */
function wakeReaders({ shared }) {
  for (const wake of shared.readers.splice(0)) wake();
}

/**
 * Each phase has its own limit on how long the calls behind this one wait. A prompt has none.
 * @param {Call} call
 * @param {Phase} phase
 */
export function setPhase(call, phase) {
  call.phase = phase;
  clearTimeout(call.phaseTimer);
  if (phase === 'asking') {
    for (const other of callsBehind(call)) other.options.onStatus?.('behind_prompt');
    wakeReaders(call);
  } else if (phase === 'running' && (call.queue || call.mayWrite)) {
    call.phaseTimer = setTimeout(setPhase, BUSY_MS, call, 'overdue');
  } else if (phase === 'overdue') {
    failCallsBehind(call, stillRuns(call));
    call.phaseTimer = setTimeout(release, ABANDONED_MS - BUSY_MS, call);
  } else if (phase === 'committing' && Number(call.queue?.calls.size) > 1) {
    call.phaseTimer = setTimeout(failCallsBehind, BUSY_MS, call, isUncommitted(call));
  }
}

/**
 * The one place where a call stops holding up others. Nothing refers to it afterwards.
 * @param {Call} call
 */
export function release(call) {
  const { queue, shared } = call;
  call.queue = undefined;
  clearTimeout(call.phaseTimer);
  call.stopCounting?.();
  if (shared.writes.delete(call)) wakeReaders(call);
  if (!queue?.calls.delete(call)) return;
  const [first] = queue.calls;
  if (first) first.startTurn?.();
  else shared.queues.delete(queue.key);
}
