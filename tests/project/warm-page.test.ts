// The tests share a page, and so they rely on this: nothing that one does reaches the next.
import { expect, openBlankPage, test } from '../support/fixtures.ts';

test.describe.configure({ mode: 'serial' });

let firstContext;
let heard = 0;

test('a test changes its page in every way that can be undone', async ({ page, context, baseURL }) => {
  firstContext = context;
  await page.addInitScript('window.fromPage = true');
  await context.addInitScript('window.fromContext = true');
  await page.exposeFunction('exposed', () => {});
  await context.route('**/package.json', (route) => route.abort());
  await page.setViewportSize({ width: 300, height: 300 });
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'no-preference' });
  await context.newPage();
  for (const url of [baseURL.replace('127.0.0.1', 'localhost'), baseURL]) {
    await page.goto(`${url}blank.html?first`);
    await page.evaluate("localStorage.a = sessionStorage.a = window.name = 'a'; document.cookie = 'a=1'");
  }
  page.on('console', () => heard++);
  expect(await page.evaluate('[fromPage, fromContext, typeof exposed]')).toEqual([true, true, 'function']);
});

test('the next test gets that page as good as new', async ({ page, context, baseURL }) => {
  expect([context === firstContext, context.pages().length]).toEqual([true, 1]);
  expect(await page.evaluate('history.length')).toBe(1);
  for (const url of [baseURL, baseURL.replace('127.0.0.1', 'localhost')]) {
    await page.goto(`${url}blank.html`);
    const state = await page.evaluate(async () => ({
      globals: ['fromPage', 'fromContext', 'exposed'].filter((name) => name in window),
      stored: [localStorage.a, sessionStorage.a, window.name, document.cookie].filter(Boolean),
      isFetched: (await fetch('/package.json')).ok,
      media: matchMedia('(width: 1366px) and (prefers-color-scheme: light) and (prefers-reduced-motion)').matches,
    }));
    expect(state, url).toEqual({ globals: [], stored: [], isFetched: true, media: true });
  }
  await Promise.all([page.waitForEvent('console'), page.evaluate("console.log('second')")]);
  expect(heard).toBe(0);
  await page.clock.setFixedTime(0);
});

test('after a fake clock, the next test gets a new context', async ({ page, context }) => {
  await openBlankPage(page);
  expect([context === firstContext, await page.evaluate('Date.now() > 0')]).toEqual([false, true]);
});
