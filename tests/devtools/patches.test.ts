// What the instruments change in the page that they watch. The lists here are those of docs/checking.md.
import { watchTools } from '../../devtools/check/watch-tools.ts';
import { expect, skipWithoutNative } from '../support/fixtures.ts';
import { findingsOf, panelOf } from '../support/inspector.ts';
import { countTo, test } from '../support/watch/app.ts';

/** Runs in the page. It turns each built-in function into an accessor, which notices even a patch that is undone at once. */
function recordPatches() {
  const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf } = Object;
  const owners = [[window, '']];
  for (const name of getOwnPropertyNames(window).filter((name) => /^[A-Z]/.test(name))) {
    owners.push([window[name], `${name}.`], [window[name]?.prototype, `${name}.prototype.`]);
  }
  const assigned = new Set();
  const checks = [];
  for (const [owner, prefix] of owners.filter(([owner]) => Object(owner) === owner)) {
    const parent = getPrototypeOf(owner);
    checks.push(() => getPrototypeOf(owner) !== parent && `${prefix}__proto__`);
    for (const key of getOwnPropertyNames(owner)) {
      let { value, get, configurable, enumerable } = getOwnPropertyDescriptor(owner, key);
      if (typeof value === 'function' && configurable && key !== 'constructor') {
        get = () => value;
        function set(next) {
          if (this !== owner) return defineProperty(this, key, { value: next, writable: true, configurable: true });
          assigned.add(prefix + key);
          value = next;
        }
        defineProperty(owner, key, { get, set, enumerable });
      }
      checks.push(() => getOwnPropertyDescriptor(owner, key)?.get !== get && prefix + key);
    }
  }
  window.listPatches = () => [...assigned, ...checks.map((check) => check()).filter(Boolean)].sort();
}

/** As under Vite, Fast Refresh comes first, then React, and only then the panel. `hotReload` edits the component. */
const APP = `
  import * as Refresh from './node_modules/@vitejs/plugin-react/dist/refresh-runtime.js';
  import { useEffect, useState } from 'react';
  Refresh.injectIntoGlobalHook(window);
  const { createRoot } = await import('react-dom/client');
  (await import('webmcp-lab/inspector')).mountInspector();

  function compile(edits) {
    function Counter() {
      const [count, setCount] = useState(0);
      useEffect(() => {
        const controller = new AbortController();
        document.modelContext.registerTool({ name: 'tool', description: 'A tool.', execute() {} }, controller).catch(() => {});
        return () => controller.abort();
      }, [count]);
      return <button title={edits} onClick={() => setCount(count + 1)}>Count {count}</button>;
    }
    Refresh.register(Counter, 'Counter');
    return { Counter };
  }
  const first = compile(0);
  window.hotReload = (edits) => Refresh.validateRefreshBoundaryAndEnqueueUpdate('app', first, compile(edits));
  createRoot(document.getElementById('root')).render(<first.Counter />);`;

/** The proxy behind `Navigator.prototype` isn't listed, since it is removed at the first registration. */
const BY_THE_PANEL = [
  ...['Object.defineProperty', 'Object.defineProperties', 'Reflect.defineProperty'],
  ...['setTimeout', 'requestAnimationFrame', 'requestIdleCallback', 'Scheduler.prototype.postTask'],
];
const BY_THE_STALE_FINDER = [
  ...['setInterval', 'fetch', 'Response.prototype.json', 'Response.prototype.text', 'AbortController'],
  ...['Proxy', 'Proxy.revocable'],
];

for (const [name, watch, expected] of [
  ['a panel that is mounted after React', () => {}, BY_THE_PANEL],
  ['watchTools', watchTools, [...BY_THE_PANEL, ...BY_THE_STALE_FINDER]],
]) {
  test(`${name} tells a hot reload from churn, and patches only the documented built-ins`, async ({
    page,
    serveApp,
  }) => {
    await page.addInitScript(recordPatches);
    await watch(page);
    await page.goto(await serveApp(APP, { sourcemap: false }));
    await skipWithoutNative(page);
    const registrations = panelOf(page).locator('[data-counter=registrations]');
    await expect(registrations).toHaveText('1');
    for (const edits of [1, 2, 3]) {
      await page.evaluate((edits) => window.hotReload(edits), edits);
      await expect(registrations).toHaveText(`${edits + 1}`);
      await expect(findingsOf(page, 'churn')).toHaveCount(0);
    }
    await countTo(page, 2);
    await expect(findingsOf(page, 'churn')).toContainText('tool ×2');
    expect(await page.evaluate(() => window.listPatches())).toEqual(expected.toSorted());
  });
}
