import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, openBlankPage, skipWithoutNative, test } from '../fixtures.ts';
import { PROBES } from './probes.js';

/** `page.js` as one script, which defines `probing`. */
const PROBING_SCRIPT = `${
  buildSync({
    entryPoints: [fileURLToPath(new URL('page.js', import.meta.url))],
    bundle: true,
    write: false,
    globalName: 'probing',
    banner: { js: "'use strict';" },
  }).outputFiles[0].text
}globalThis.probing = probing;`;

/** An expression that runs `page.js`'s `method` in any window. */
export const expression = (method, settings) => `${PROBING_SCRIPT} probing.${method}(${JSON.stringify(settings)})`;

export const majorVersion = (page) => Number.parseInt(page.context().browser().version(), 10);

/** Gives a function that evaluates an expression in a fresh document. */
export async function pageRunner(page) {
  await openBlankPage(page);
  return async (source) => {
    await page.reload();
    return page.evaluate(source);
  };
}

/** As `pageRunner`, but skips the test unless the browser has native WebMCP and is one of `versions`. */
export async function chromiumRunner(page, versions = [156]) {
  const version = majorVersion(page);
  test.skip(
    !versions.includes(version),
    `comparing the shim with native needs Chromium ${versions.join(' or ')}, and this is ${version}. Set CHROME_PATH to choose one.`,
  );
  const run = await pageRunner(page);
  await skipWithoutNative(page);
  return run;
}

/** For a comparison across engines, each of which words its own errors. */
export const withoutMessages = (trace) => JSON.parse(JSON.stringify(trace).replaceAll(/«.*?»/g, ''));

const NATIVE_RUNS = 5;

/** Runs a group's probes on native and on the shim, as version `chrome`, in each of `hosts`. Expects equal traces. */
export async function expectEqualTraces(group, inChromium, hosts, chrome = 156) {
  for (const name of Object.keys(PROBES[group])) {
    const source = (runtime) => expression('runProbe', { group, name, runtime, chrome });
    let native = await inChromium(source('native'));
    expect(native.notes.length + native.events.length, `${name}: the size of the trace`).toBeGreaterThan(0);

    for (const [host, { run, comparable = (trace) => trace, except }] of Object.entries(hosts)) {
      if (name === except) continue;
      const shim = comparable(await run(source('shim')));
      // On a busy machine, a reply of Chromium's now and then overtakes an event that was sent before it.
      for (let runs = 1; runs < NATIVE_RUNS && !isDeepStrictEqual(shim, comparable(native)); runs++) {
        native = await inChromium(source('native'));
      }
      expect.soft(shim, `${name}, in ${host}`).toEqual(comparable(native));
    }
  }
}
