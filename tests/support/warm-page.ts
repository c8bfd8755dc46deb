// A new page starts a renderer, which then fetches and compiles React and the lab. That costs more than most tests do.
// So a worker keeps its page for the next test, once everything that the last test did to it has been undone.
import { test as base } from '@playwright/test';

/** These return something whose `dispose` undoes them. */
const DISPOSABLE = ['addInitScript', 'exposeBinding', 'exposeFunction', 'route'];
/** These aren't undone, and neither is a use of the clock. The next test gets a new context instead. */
const LASTING = /^(set(?!Content|ViewportSize)|addLocatorHandler|grantPermissions|routeFromHAR|routeWebSocket)/;
/** A page that takes longer to leave, as one in an endless loop does, is closed instead. */
const LEAVING_MS = 5000;

const STORAGE = 'cookies,local_storage,indexeddb,service_workers,cache_storage';

const methodsOf = (object) => Object.getOwnPropertyNames(Object.getPrototypeOf(object));

/** Calls `onCall` after each call to one of these methods, with its result and its arguments. */
function spyOn(object, names, onCall) {
  for (const name of names) {
    const method = object[name].bind(object);
    object[name] = (...args) => {
      const result = method(...args);
      onCall(result, ...args);
      return result;
    };
  }
}

/** Follows what tests do to a page and its context. */
function followChanges(page) {
  const context = page.context();
  const changes = { isLasting: false, origins: new Set(), listeners: [], undoSteps: [] };
  const markLasting = () => Object.assign(changes, { isLasting: true });
  const undoWith = (method) => (result) => changes.undoSteps.push(async () => (await result)[method]());

  page.on('crash', markLasting).on('close', markLasting);
  context.on('framenavigated', (frame) => changes.origins.add(URL.parse(frame.url())?.origin));
  spyOn(context.clock, methodsOf(context.clock), markLasting);
  spyOn(context, ['newCDPSession'], undoWith('detach'));
  for (const target of [context, page]) {
    const lasting = methodsOf(target).filter((name) => LASTING.test(name));
    spyOn(target, lasting, markLasting);
    spyOn(target, DISPOSABLE, undoWith('dispose'));
    spyOn(target, ['on', 'addListener'], (_, event, listener) => changes.listeners.push([target, event, listener]));
  }
  return changes;
}

async function openWarmPage(browser, options) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const changes = followChanges(page);
  const { viewport, colorScheme, contrast, forcedColors, reducedMotion } = options;

  /** Resolves to false, or rejects, if the page can't be made as good as new. */
  async function reset() {
    if (changes.isLasting) return false;
    for (const [target, event, listener] of changes.listeners.splice(0)) target.off(event, listener);
    for (const other of context.pages()) if (other !== page) await other.close();
    // The routes go only after the test's document has, so that none of its requests escapes them.
    await page.goto('/blank.html', { timeout: LEAVING_MS });
    const undone = await Promise.all(changes.undoSteps.splice(0).map((undo) => undo()));
    // The test's init scripts ran in that document too, and could still fail in the next test's time.
    if (undone.length > 0) await page.reload({ timeout: LEAVING_MS });
    const origins = [...changes.origins].filter((origin) => origin?.startsWith('http'));
    changes.origins.clear();
    await Promise.all([
      ...origins.map((origin) => devtools.send('Storage.clearDataForOrigin', { origin, storageTypes: STORAGE })),
      devtools.send('Runtime.evaluate', { expression: 'sessionStorage.clear(); name = ""' }),
      devtools.send('Page.resetNavigationHistory'),
      page.setViewportSize(viewport),
      page.emulateMedia({ colorScheme, contrast, forcedColors, reducedMotion, media: null }),
      page.mouse.move(-1, -1),
    ]);
    return true;
  }
  return { page, reset, optionsKey: JSON.stringify(options) };
}

export const test = base.extend({
  /** True gives the test a context that no other has used, as one that measures memory needs. */
  hasNewContext: [false, { option: true }],
  kept: [
    async ({ browser: _ }, use) => {
      const kept = { warm: undefined };
      await use(kept);
      await kept.warm?.page.context().close();
    },
    { scope: 'worker' },
  ],
  async context({ browser, kept, hasNewContext, _combinedContextOptions: options }, use) {
    async function discard() {
      await kept.warm?.page.context().close();
      kept.warm = undefined;
    }
    if (hasNewContext || kept.warm?.optionsKey !== JSON.stringify(options)) await discard();
    kept.warm ??= await openWarmPage(browser, options);
    await use(kept.warm.page.context());
    if (!(await kept.warm.reset().catch(() => false))) await discard();
  },
  // `watchTools` refuses a page that it has watched before, so each test gets an object of its own.
  page: ({ context }, use) => use(new Proxy(context.pages()[0], {})),
});
