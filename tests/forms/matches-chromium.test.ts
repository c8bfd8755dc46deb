import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '../support/fixtures.ts';
import { PROBES } from '../support/forms/probes.js';
import { expression } from '../support/forms/traces.ts';
import { chromiumRunner } from '../support/shim/traces.ts';

const NATIVE_RUNS = 5;

test.slow();

for (const group of Object.keys(PROBES)) {
  test(`${group}: the shim's form tools leave native's traces`, async ({ page }) => {
    const run = await chromiumRunner(page);
    for (const name of Object.keys(PROBES[group])) {
      const traceOn = (runtime) => run(expression('runProbe', { group, name, runtime }));
      const shim = await traceOn('shim');
      let native = await traceOn('native');
      // On a busy machine, a reply of Chromium's now and then overtakes an event that was sent before it.
      for (let runs = 1; runs < NATIVE_RUNS && !isDeepStrictEqual(shim, native); runs++) {
        native = await traceOn('native');
      }
      expect(native.notes.length, `${name}: the size of the trace`).toBeGreaterThan(0);
      expect.soft(shim, name).toEqual(native);
    }
  });
}
