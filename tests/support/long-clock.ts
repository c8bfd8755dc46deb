// A fake clock for the relay's limits. A test sets a limit to hours, so that no machine is slow enough to reach it, and
// then skips that time. Shorter timers stay real, because sockets, MCP clients and Playwright share this process.
import { mock } from 'node:test';

export const HOUR = 3_600_000;

/** Takes over every timer of an hour or more, until `restore` is called. */
export function installLongClock() {
  const timers = new Set();
  let now = 0;

  function addTimer(repeats, callback, delay, ...args) {
    const timer = {
      due: now + delay,
      run() {
        if (repeats) timer.due += delay;
        else timers.delete(timer);
        callback(...args);
      },
      refresh: () => Object.assign(timer, { due: now + delay }),
      unref: () => timer,
    };
    timers.add(timer);
    return timer;
  }

  const mocks = ['Timeout', 'Interval'].flatMap((kind) => {
    const [set, clear] = [globalThis[`set${kind}`], globalThis[`clear${kind}`]];
    return [
      mock.method(globalThis, `set${kind}`, (...args) =>
        args[1] >= HOUR ? addTimer(kind === 'Interval', ...args) : set(...args),
      ),
      mock.method(globalThis, `clear${kind}`, (timer) => timers.delete(timer) || clear(timer)),
    ];
  });

  return {
    /** Moves the time on, and runs each timer that is then due. */
    skip(ms) {
      now += ms;
      for (const timer of timers) if (timer.due <= now) timer.run();
    },
    restore() {
      for (const method of mocks) method.mock.restore();
    },
  };
}
