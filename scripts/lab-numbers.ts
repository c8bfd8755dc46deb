import type { Page } from '@playwright/test';
import { formatTable } from '../common/node/table.ts';
import { COUNTERS } from '../devtools/meter/log.js';
import type { Counts } from '../devtools/meter/types.ts';
import { SCENARIOS } from '../lab/scenarios.js';
import { HOOKS } from '../lab/settings.js';
import { openLab, playSteps, readCounters, restartLab } from './lab-page.ts';

/** A row for each hook with StrictMode off, then on. */
const ROWS = [0, 1].flatMap((strict) => HOOKS.map((hook) => ({ hook, strict })));

type Measurement = Awaited<ReturnType<typeof measure>>;

async function measure(page: Page, catches: boolean) {
  await restartLab(page, { catch: catches });
  const atMount = await readCounters(page);
  await playSteps(page, SCENARIOS.fiveChanges);
  return { atMount, afterChanges: await readCounters(page) };
}

/** Measures the hook and StrictMode that the open lab has, with "Catch registration promise" on and off. */
export const measureOpenLab = async (page: Page) => ({
  caught: await measure(page, true),
  uncaught: await measure(page, false),
});

/** A row's cells, by their column's heading. */
export function rowCells({ caught, uncaught }: Awaited<ReturnType<typeof measureOpenLab>>): Record<string, string> {
  const cell = ({ atMount, afterChanges }: Measurement, name: keyof Counts) =>
    `${atMount[name]} → ${afterChanges[name]}`;
  return {
    ...Object.fromEntries(COUNTERS.map((name) => [name, cell(caught, name)])),
    'rejections, catch off': cell(uncaught, 'rejections'),
  };
}

/** Measures every row on each runtime, and puts the runtimes side by side in every cell. */
export async function numbersTable(page: Page, labUrl: string, runtimes: string[]) {
  const rows = [];
  let columns: string[] = [];
  for (const { hook, strict } of ROWS) {
    const measured: Record<string, string>[] = [];
    for (const runtime of runtimes) {
      await openLab(page, { hook, strict, runtime }, labUrl);
      measured.push(rowCells(await measureOpenLab(page)));
    }
    columns = Object.keys(measured[0] ?? {});
    const cells = columns.map((column) => measured.map((each) => each[column]).join(' ‖ '));
    rows.push([hook.replace(/^./, (letter) => letter.toUpperCase()), strict ? 'on' : 'off', ...cells]);
  }
  return formatTable(['hook', 'StrictMode', ...columns], rows);
}
