import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { openBlankPage, skipWithoutNative, test } from '../fixtures.ts';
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

/** Runs in the page. Only a new document has a new native `modelContext`, and a frame costs less than a page. */
async function probeInFrames(script, probes) {
  const traces = [];
  for (const probe of probes) {
    const frame = document.body.appendChild(document.createElement('iframe'));
    frame.contentWindow.eval(script);
    traces.push(await frame.contentWindow.probing.runProbe(probe));
    frame.remove();
  }
  return traces;
}

/** Runs a group's probes through `run`, which evaluates an expression in a page. Gives their traces by name. */
export async function tracesOf(run, group, settings) {
  const probes = Object.keys(PROBES[group]).map((name) => ({ ...settings, group, name }));
  const inFrames = `(${probeInFrames})(...${JSON.stringify([PROBING_SCRIPT, probes])})`;
  const traces = await run(settings.runtime === 'native' ? inFrames : expression('runProbes', probes));
  return Object.fromEntries(probes.map(({ name }, index) => [name, traces[index]]));
}
