// Knows which calls are in flight. A write keeps its place in its queue from its arrival, through its prompt and its
// handler, until React has committed what it wrote. So writes run in the order sent, and each sees the one before.
/** @import { Call, Phase, Queue } from './types.ts' */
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
const didNotRun = ({ name }, reason) => new ToolError('failed', name, `"${name}" did not run, because ${reason}`);

/** @param {Call} call */
const firstInQueueOf = (call) => call.queue?.calls.values().next().value ?? call;

/** @param {Call} call The first in its queue. */
const callsBehind = (call) => [...(call.queue?.calls ?? [])].slice(1);

/**
 * Fails the calls that wait behind this one.
 * @param {Call} call
 * @param {string} reason
 * @param {(other: Call) => boolean} [isAffected]
 */
export function failCallsBehind(call, reason, isAffected = () => true) {
  for (const other of callsBehind(call).filter(isAffected)) other.stop(didNotRun(other, reason));
}

/**
 * Sets the one limit that a call has on its present phase.
 * @param {Call} call
 * @param {number} ms
 * @param {() => void} onTimeUp
 */
function setLimit(call, ms, onTimeUp) {
  clearTimeout(call.queueTimer);
  call.queueTimer = setTimeout(onTimeUp, ms);
}

/** @param {Call} call */
const limitWaitForCommit = (call) => setLimit(call, BUSY_MS, () => failCallsBehind(call, isUncommitted(call)));

export function createQueues() {
  /** @type {Map<Queue['key'], Queue>} */
  const queues = new Map();
  /**
   * The calls that may write, whether or not they are in a queue.
   * @type {Set<Call>}
   */
  const writes = new Set();
  /**
   * Wakes the reads that wait for a write.
   * @type {(() => void)[]}
   */
  const readers = [];

  function wakeReaders() {
    for (const wake of readers.splice(0)) wake();
  }

  /**
   * A read gives the writes that were sent before it a moment, but it never waits for a person.
   * @param {Call[]} earlier
   */
  function waitForWrites(earlier) {
    const isOnItsWay = (/** @type {Call} */ write) => writes.has(write) && firstInQueueOf(write).phase !== 'asking';
    async function wait() {
      for (const write of earlier) {
        while (isOnItsWay(write)) await new Promise((wake) => readers.push(() => wake(undefined)));
      }
    }
    return earlier.some(isOnItsWay) ? waitAtMost(wait(), BRIEF_MS) : undefined;
  }

  /**
   * @param {Call} call
   * @param {Queue['key']} key
   * @returns {Promise<void> | undefined} Resolves when the calls in front have been released.
   */
  function enqueue(call, key) {
    const queue = queues.get(key) ?? { key, calls: new Set() };
    const [first] = queue.calls;
    if (first?.phase === 'overdue') throw didNotRun(call, stillRuns(first));
    queues.set(key, queue);
    queue.calls.add(call);
    call.queue = queue;
    if (!first) return;
    if (first.phase === 'asking') call.options.onStatus?.('behind_prompt');
    if (first.phase === 'committing' && queue.calls.size === 2) limitWaitForCommit(first);
    return new Promise((resolve) => {
      call.startTurn = resolve;
    });
  }

  /**
   * The one place where a call stops holding up others. Nothing refers to it afterwards.
   * @param {Call} call
   */
  function release(call) {
    const { queue } = call;
    call.queue = undefined;
    clearTimeout(call.queueTimer);
    call.stopCounting?.();
    if (writes.delete(call)) wakeReaders();
    if (!queue?.calls.delete(call)) return;
    const [first] = queue.calls;
    if (first) first.startTurn?.();
    else queues.delete(queue.key);
  }

  return {
    release,

    /**
     * Gives a call its place, and returns the function that waits for its turn.
     * @param {Call} call
     */
    join(call) {
      const key = call.owner.spec.queue ?? call.mayWrite;
      const turn = key ? enqueue(call, key) : undefined;
      const earlier = call.mayWrite ? [] : [...writes];
      if (call.mayWrite) writes.add(call);
      return () => Promise.all([turn, waitForWrites(earlier)]);
    },

    /**
     * @param {Call} call
     * @param {Exclude<Phase, 'overdue'>} phase
     */
    setPhase(call, phase) {
      call.phase = phase;
      clearTimeout(call.queueTimer);
      if (phase === 'asking') {
        for (const other of callsBehind(call)) other.options.onStatus?.('behind_prompt');
        wakeReaders();
      } else if (phase === 'running' && (call.queue || call.mayWrite)) {
        setLimit(call, BUSY_MS, () => {
          call.phase = 'overdue';
          failCallsBehind(call, stillRuns(call));
          setLimit(call, ABANDONED_MS - BUSY_MS, () => release(call));
        });
      } else if (phase === 'committing' && Number(call.queue?.calls.size) > 1) {
        limitWaitForCommit(call);
      }
    },

    /** True while a handler may have uncommitted updates. */
    isWriting() {
      for (const { phase } of writes) if (phase !== 'waiting' && phase !== 'asking') return true;
      return false;
    },
  };
}
