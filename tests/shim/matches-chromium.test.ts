import { JSDOM, VirtualConsole } from 'jsdom';
import { expect, test } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import {
  chromiumRunner,
  expectEqualTraces,
  expression,
  majorVersion,
  pageRunner,
  withoutMessages,
} from '../support/shim/traces.ts';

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
    // The other groups make their own entries, which 160 refuses.
    const inChromium = await chromiumRunner(page, group === 'versions' ? [156, 160] : [156]);
    const chrome = majorVersion(page);
    const hosts = {
      // The 160 mode follows the spec, which leaves the wording of errors to the browser.
      Chromium: { run: inChromium, comparable: chrome === 160 ? withoutMessages : undefined },
      jsdom: {
        run: (source) => inJsdom(source, baseURL),
        comparable: withoutMessages,
        // jsdom reports a listener's error only for a node or a window.
        except: 'a listener that throws stops nothing',
      },
    };
    await expectEqualTraces(group, inChromium, hosts, chrome);
  });
}

test("the 160 mode leaves the same traces in Chromium and under jsdom, and they aren't 156's", async ({
  page,
  baseURL,
}) => {
  const inPage = await pageRunner(page);
  for (const name of Object.keys(PROBES.versions)) {
    const source = (chrome) => expression('runProbe', { group: 'versions', name, runtime: 'shim', chrome });
    const trace = withoutMessages(await inPage(source(160)));
    expect(withoutMessages(await inJsdom(source(160), baseURL)), name).toEqual(trace);
    expect(withoutMessages(await inPage(source(156))), name).not.toEqual(trace);
  }
});
