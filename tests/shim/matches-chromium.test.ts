import { JSDOM, VirtualConsole } from 'jsdom';
import { expect, test } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import {
  chromiumRunner,
  expression,
  majorVersion,
  pageRunner,
  tracesOf,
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

/**
 * Chromium sends events, replies and results by separate channels, which race on a busy machine. So these probes are
 * compared with native in any order, and the shim must keep the order that is given here.
 */
const RACING = {
  'toolchange comes in a task, before the registration resolves': /microtasks.*toolchange.*its microtask.*resolved/,
  'replies come in the order asked, and results after them': /register a.*list.*register b.*call a/,
  'a listener that throws stops nothing': /window error.*register gave.*window error.*call gave/,
};

const unordered = ({ notes, events }) => ({ notes: notes.toSorted(), events: events.toSorted() });

for (const group of Object.keys(PROBES)) {
  test(`${group}: the shim leaves native's traces, in Chromium and under jsdom`, async ({ page, baseURL }) => {
    const inChromium = await chromiumRunner(page, group === 'versions' ? [156, 160] : [156]);
    const chrome = majorVersion(page);
    const native = await tracesOf(inChromium, group, { runtime: 'native' });
    const shim = await tracesOf(inChromium, group, { runtime: 'shim', chrome });

    for (const [name, trace] of Object.entries(shim)) {
      expect(trace.notes.length + trace.events.length, `${name}: the size of the trace`).toBeGreaterThan(0);
      // The 160 mode follows the spec, which leaves the wording of errors to the browser.
      const comparable = RACING[name] ? unordered : chrome === 160 ? withoutMessages : structuredClone;
      expect.soft(comparable(trace), name).toEqual(comparable(native[name]));
      if (RACING[name]) expect.soft(trace.notes.join(), name).toMatch(RACING[name]);

      // jsdom reports a listener's error only for a node or a window.
      if (name === 'a listener that throws stops nothing') continue;
      const underJsdom = await inJsdom(expression('runProbe', { group, name, runtime: 'shim', chrome }), baseURL);
      expect.soft(withoutMessages(underJsdom), `${name}, under jsdom`).toEqual(withoutMessages(trace));
    }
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
