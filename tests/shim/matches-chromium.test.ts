import { JSDOM, VirtualConsole } from 'jsdom';
import { expect, test } from '../support/fixtures.ts';
import { PROBES } from '../support/shim/probes.js';
import { chromiumRunner, majorVersion, pageRunner, tracesOf, withoutMessages } from '../support/shim/traces.ts';

const jsdomRunner = (url) => async (source) => {
  const { window } = new JSDOM('', { url, runScripts: 'outside-only', virtualConsole: new VirtualConsole() });
  // The probes use this, and Node 20 lacks it.
  window.eval(`Promise.withResolvers ??= () => {
    const resolvers = {};
    resolvers.promise = new Promise((resolve) => { resolvers.resolve = resolve; });
    return resolvers;
  }`);
  const result = await window.eval(source);
  window.close();
  return result;
};

test.slow();
// In one worker, so that the whole browser starts once.
test.describe.configure({ mode: 'default' });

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
    const underJsdom = await tracesOf(jsdomRunner(baseURL), group, { runtime: 'shim', chrome });

    for (const [name, trace] of Object.entries(shim)) {
      expect(trace.notes.length + trace.events.length, `${name}: the size of the trace`).toBeGreaterThan(0);
      // The 160 mode follows the spec, which leaves the wording of errors to the browser.
      const comparable = RACING[name] ? unordered : chrome === 160 ? withoutMessages : structuredClone;
      expect.soft(comparable(trace), name).toEqual(comparable(native[name]));
      if (RACING[name]) expect.soft(trace.notes.join(), name).toMatch(RACING[name]);

      // jsdom reports a listener's error only for a node or a window.
      if (name === 'a listener that throws stops nothing') continue;
      expect.soft(withoutMessages(underJsdom[name]), `${name}, under jsdom`).toEqual(withoutMessages(trace));
    }
  });
}

test("the 160 mode leaves the same traces in Chromium and under jsdom, and they aren't 156's", async ({
  page,
  baseURL,
}) => {
  const inPage = await pageRunner(page);
  const traces = async (run, chrome) => withoutMessages(await tracesOf(run, 'versions', { runtime: 'shim', chrome }));
  const [of160, of156] = [await traces(inPage, 160), await traces(inPage, 156)];
  expect(await traces(jsdomRunner(baseURL), 160)).toEqual(of160);
  for (const name of Object.keys(PROBES.versions)) expect(of156[name], name).not.toEqual(of160[name]);
});
