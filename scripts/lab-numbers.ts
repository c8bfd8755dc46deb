import type { Page } from '@playwright/test';
import { formatTable } from '../common/node/table.ts';
import { COUNTERS } from '../devtools/meter/log.js';
import type { Counts } from '../devtools/meter/types.ts';
import { SCENARIOS } from '../lab/scenarios.js';
import { HOOKS } from '../lab/settings.js';
import { type LabParams, openLab, playSteps, readCounters, restartLab } from './lab-page.ts';

export interface Measurement {
  atMount: Counts;
  afterChanges: Counts;
}

/** A row for each hook with StrictMode off, then on. */
export const ROWS = [0, 1].flatMap((strict) => HOOKS.map((hook) => ({ hook, strict })));

export interface RowMeasurement {
  caught: Measurement;
  /** The same measurement with "Catch registration promise" off. */
  uncaught: Measurement;
}

async function measure(page: Page, catches: boolean): Promise<Measurement> {
  await restartLab(page, { catch: catches });
  const atMount = await readCounters(page);
  await playSteps(page, SCENARIOS.fiveChanges);
  return { atMount, afterChanges: await readCounters(page) };
}

/** Measures the hook and StrictMode that the open lab has. */
export const measureOpenLab = async (page: Page): Promise<RowMeasurement> => ({
  caught: await measure(page, true),
  uncaught: await measure(page, false),
});

export async function measureRow(page: Page, params: LabParams, labUrl?: string): Promise<RowMeasurement> {
  await openLab(page, params, labUrl);
  return measureOpenLab(page);
}

/** A row's cells, by their column's heading. */
export function rowCells({ caught, uncaught }: RowMeasurement): Record<string, string> {
  const cell = ({ atMount, afterChanges }: Measurement, name: keyof Counts) =>
    `${atMount[name]} → ${afterChanges[name]}`;
  return {
    ...Object.fromEntries(COUNTERS.map((name) => [name, cell(caught, name)])),
    'rejections, catch off': cell(uncaught, 'rejections'),
  };
}

/** Takes each runtime's measurements of `ROWS`, and puts them side by side in every cell. */
export function formatNumbers(runtimes: RowMeasurement[][]): string {
  const tables = runtimes.map((measurements) => measurements.map(rowCells));
  const columns = Object.keys(tables[0]?.[0] ?? {});
  const rows = ROWS.map(({ hook, strict }, row) => [
    hook.replace(/^./, (letter) => letter.toUpperCase()),
    strict ? 'on' : 'off',
    ...columns.map((column) => tables.map((table) => table[row]?.[column]).join(' ‖ ')),
  ]);
  return formatTable(['hook', 'StrictMode', ...columns], rows);
}
