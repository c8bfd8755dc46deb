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

/** @param {string} cause */
const pageIsBusy = (cause) => `the page is busy: after 20 s, ${cause}. Try again later.`;

/** @param {Call} call */
const isUncommitted = ({ name }) =>
  `${pageIsBusy(`it still hasn't shown the changes of an earlier call of "${name}"`)} For the page's developer: an ` +
  'action or a transition is pending. One that awaits these calls itself can never end first.';

/** @type {(call: Call, reason: string) => ToolError} */
export const didNotRun = ({ name }, reason) =>
  new ToolError('failed', name, `"${name}" did not run, because ${reason}`);

/** @param {Call} call */
export const hasStarted = ({ phase }) => phase !== 'waiting' && phase !== 'asking';

/**
 * True while a handler may have uncommitted updates.
 * @param {Shared} shared
 */
export function isWriting({ writes }) {
  for (const write of writes) if (hasStarted(write)) return true;
  return false;
}

/** @param {Call} call The first in its queue. */
const callsBehind = ({ queue }) => [...(queue?.calls ?? [])].slice(1);

/** @type {(call: Call, reason: string, isAffected?: (other: Call) => boolean) => void} */
export function failCallsBehind(call, reason, isAffected = () => true) {
  for (const other of callsBehind(call).filter(isAffected)) other.stop(didNotRun(other, reason));
}

/**
 * Fails the calls behind this one, and returns its own error.
 * @param {Call} call
 * @param {string} cause
 */
export function failAsBusy(call, cause) {
  failCallsBehind(call, pageIsBusy(cause));
  return didNotRun(call, pageIsBusy(cause));
}

/**
 * Gives a call its place at once, and returns the function that waits for its turn.
 * @param {Call} call
 */
export function join(call) {
  const key = call.owner.spec.queue ?? call.mayWrite;
  const turn = key ? enqueue(call, key) : undefined;
  if (call.mayWrite) call.shared.writes.add(call);
  return () => Promise.all([turn, !call.mayWrite && waitForWrites(call)]);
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
 * Whether a write that was sent before this call is on its way to the page, and not waiting for a person.
 * @param {Call} call
 */
function hasEarlierWrite({ shared, order }) {
  for (const write of shared.writes) {
    if (write.order > order) return false;
    const [first = write] = write.queue?.calls ?? [];
    if (first.phase !== 'asking') return true;
  }
  return false;
}

/**
 * A read gives the writes that were sent before it a moment.
 * @param {Call} read
 */
function waitForWrites(read) {
  if (!hasEarlierWrite(read)) return;
  const { readers } = read.shared;
  return waitAtMost(new Promise((wake) => readers.set(read, wake)), BRIEF_MS).then(() => readers.delete(read));
}

/** @param {Call} call */
function wakeReaders({ shared: { readers } }) {
  for (const [read, wake] of readers) {
    // The later reads wait for that write too.
    if (hasEarlierWrite(read)) return;
    readers.delete(read);
    wake();
  }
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
