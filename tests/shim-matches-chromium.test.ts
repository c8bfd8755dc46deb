import { JSDOM, VirtualConsole } from 'jsdom';
import { test } from './support/fixtures.ts';
import { PROBES } from './support/shim/probes.js';
import { chromiumRunner, expectEqualTraces, withoutMessages } from './support/shim/traces.ts';

async function inJsdom(source, url) {
  const { window } = new JSDOM('', { url, runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  // The probes use this, and Node 20 lacks it.
  window.eval(`Promise.withResolvers ??= () => {
    const resolvers = {};
    resolvers.promise = new Promise((resolve) => { resolvers.resolve = resolve; });
    return resolvers;
  }`);
  const trace = await window.eval(source);
  window.close();
  return trace;
}

test.slow();

for (const group of Object.keys(PROBES)) {
  test(`${group}: the shim leaves native's traces, in Chromium and under jsdom`, async ({ page, baseURL }) => {
    const inChromium = await chromiumRunner(page);
    await expectEqualTraces(group, inChromium, {
      Chromium: { run: inChromium },
      jsdom: {
        run: (source) => inJsdom(source, baseURL),
        comparable: withoutMessages,
        // jsdom reports a listener's error only for a node or a window.
        except: 'a listener that throws stops nothing',
      },
    });
  });
}
