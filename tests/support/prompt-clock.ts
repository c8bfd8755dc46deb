// Clocks for the half second or second in which a prompt takes no answer. Give one to `page.evaluate`.
// Playwright's own clock can't be removed from a page, so each test that uses it costs a new browser context.

/** Takes out the half second, for a test that is about something else. */
export function hurryPrompts() {
  const { setTimeout } = globalThis;
  globalThis.setTimeout = (run, ms, ...args) => setTimeout(run, ms === 500 ? 0 : ms, ...args);
}

/** Holds those two kinds of timer until the page's `skip(ms)` or `arm()` moves the time on. */
export function holdPrompts() {
  const { setTimeout, clearTimeout } = globalThis;
  const held = new Set();
  let now = 0;

  globalThis.setTimeout = (run, ms, ...args) => {
    if (ms !== 500 && ms !== 1000) return setTimeout(run, ms, ...args);
    const timer = { due: now + ms, fire: () => run(...args) };
    held.add(timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => held.delete(timer) || clearTimeout(timer);

  globalThis.skip = async (ms) => {
    now += ms;
    for (const timer of [...held]) if (timer.due <= now && held.delete(timer)) timer.fire();
    await new Promise((resolve) => setTimeout(resolve));
  };
  /** Lets time pass until a prompt takes answers. */
  globalThis.arm = async () => {
    do await skip(1000);
    while (!document.querySelector('[data-answer=deny][aria-disabled=false]'));
  };
}
