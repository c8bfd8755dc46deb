// Runs in the page: the clock, the frames and the network that one copy of the toolkit lives in.
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The toolkit's short waits take this share of their time. One that runs out early must do no harm. */
const SPEED = 1 / 16;
/** After this long a handler no longer holds its place, which no handler here deserves. */
const ABANDONING_MS = 40_000;

export function createWorld(onFailedDownload) {
  const longTimers = new Set();
  const frames = [];
  let lastFrame = 0;
  const world = {
    hasFrames: true,
    isOnline: true,
    paint() {
      if (world.hasFrames) for (const run of frames.splice(0)) run();
    },
    /** Lets every long limit run out. They never do by themselves. */
    passTime() {
      for (const timer of [...longTimers]) if (timer.ms !== ABANDONING_MS && longTimers.delete(timer)) timer.fire();
    },
    /** These stand for the globals of the same names, and `download` for each dynamic import. */
    globals: {
      setTimeout(run, ms = 0, ...args) {
        if (ms < 2000) return setTimeout(run, ms * SPEED, ...args);
        const timer = { ms, fire: () => run(...args) };
        longTimers.add(timer);
        return timer;
      },
      clearTimeout: (timer) => longTimers.delete(timer) || clearTimeout(timer),
      setInterval: (run, ms) => setInterval(run, ms * SPEED),
      requestAnimationFrame(run) {
        frames.push(run);
        setTimeout(world.paint, 4);
        return ++lastFrame;
      },
      async download(start) {
        await sleep(2);
        if (world.isOnline) return start();
        onFailedDownload();
        throw new TypeError('Failed to fetch');
      },
    },
  };
  return world;
}
