// Calls that may write take turns in a line. A call leaves it once its writes are on the screen.
import { ToolError } from '../errors.js';

/** When a call has had its turn for this long, the calls behind it fail, so that nobody waits for ever. */
export const STUCK_MS = 20_000;
/** After this long the line goes on without it. */
const ABANDONED_MS = 60_000;

/**
 * A call's place in a line.
 * @typedef {object} Place
 * @property {Promise<void>} turn Rejects if the call in front is stuck.
 * @property {(isBusyWith: keyof typeof STUCK_BECAUSE) => void} note Says what the call is doing in its turn.
 * @property {() => boolean} hasCompany Whether another call is in the line.
 * @property {() => void} leave
 */

const STUCK_BECAUSE = {
  preparing: 'has waited 20 s for its component or for the check of its input',
  handler: 'has been running for 20 s',
  screen: "started 20 s ago, and React still hasn't shown its changes, because an action or a transition is pending",
};

/**
 * @param {string} name
 * @param {{ name: string, isBusyWith: keyof typeof STUCK_BECAUSE }} stuck
 */
function stuckError(name, stuck) {
  const message =
    `"${name}" did not run, because an earlier call of "${stuck.name}" ${STUCK_BECAUSE[stuck.isBusyWith]}. Try again later. ` +
    "For the page's developer: a tool that stops another, calls another or opens a prompt of its own needs queue: false.";
  return new ToolError('failed', name, message);
}

/**
 * Returns the function that joins a line: the default one for true, and otherwise the one of that name.
 * @returns {(line: string | true, name: string) => Place}
 */
export function createLines() {
  /**
   * @typedef {object} Member
   * @property {string} name
   * @property {keyof typeof STUCK_BECAUSE} isBusyWith
   * @property {boolean} isStuck
   * @property {() => void} start
   * @property {(error: ToolError) => void} refuse
   */
  /**
   * The first member of a line has the turn.
   * @type {Map<string | true, Set<Member>>}
   */
  const lines = new Map();

  return (key, name) => {
    const line = lines.get(key) ?? new Set();
    const [first] = line;
    if (first?.isStuck) throw stuckError(name, first);
    lines.set(key, line);
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @type {Member} */
    let member;

    function leave() {
      const [current, next] = line;
      clearTimeout(timer);
      if (!line.delete(member)) return;
      if (line.size === 0) lines.delete(key);
      else if (current === member) next?.start();
    }

    function refuseFollowers() {
      member.isStuck = true;
      for (const other of line) {
        if (other !== member && line.delete(other)) other.refuse(stuckError(other.name, member));
      }
      timer = setTimeout(leave, ABANDONED_MS - STUCK_MS);
    }

    function startClock() {
      clearTimeout(timer);
      member.isStuck = false;
      timer = setTimeout(refuseFollowers, STUCK_MS);
    }

    /** @type {Promise<void>} */
    const turn = new Promise((resolve, refuse) => {
      function start() {
        startClock();
        resolve();
      }
      member = { name, isBusyWith: 'preparing', isStuck: false, start, refuse };
      line.add(member);
      if (!first) start();
    });

    return {
      turn,
      leave,
      hasCompany: () => line.size > 1,
      note(isBusyWith) {
        member.isBusyWith = isBusyWith;
        if (isBusyWith === 'handler' && line.has(member)) startClock();
      },
    };
  };
}
