import type { Page } from '@playwright/test';
import { SCENARIOS } from '../lab/scenarios.js';
import { HOOKS } from '../lab/settings.js';
import type { Counts } from '../meter/log.js';
import { type LabParams, openLab, playSteps, readCounters } from './lab-page.ts';
import { formatTable } from './table.ts';

export interface Measurement {
  atMount: Counts;
  afterChanges: Counts;
}

/** A row for each hook with StrictMode off, then on. */
export const ROWS = [0, 1].flatMap((strict) => HOOKS.map((hook) => ({ hook, strict })));

export interface RowMeasurement {
  caught: Measurement;
  /** The same run with "Catch registration promise" off. */
  uncaught: Measurement;
}

async function measure(page: Page, params: LabParams, labUrl?: string): Promise<Measurement> {
  await openLab(page, params, labUrl);
  const atMount = await readCounters(page);
  await playSteps(page, SCENARIOS.fiveChanges);
  return { atMount, afterChanges: await readCounters(page) };
}

export async function measureRow(page: Page, params: LabParams, labUrl?: string): Promise<RowMeasurement> {
  return {
    caught: await measure(page, { ...params, catch: 1 }, labUrl),
    uncaught: await measure(page, { ...params, catch: 0 }, labUrl),
  };
}

const COLUMNS = ['commits', 'registrations', 'aborts', 'toolchange', 'rejections'] as const;
const HEADER = ['hook', 'StrictMode', ...COLUMNS, 'rejections, catch off'];

export function rowCells({ caught, uncaught }: RowMeasurement): string[] {
  const cell = (run: Measurement, name: keyof Counts) => `${run.atMount[name]} → ${run.afterChanges[name]}`;
  return [...COLUMNS.map((name) => cell(caught, name)), cell(uncaught, 'rejections')];
}

/** Takes each runtime's measurements of `ROWS`, and puts them side by side in every cell. */
export function formatNumbers(runtimes: RowMeasurement[][]): string {
  const rows = ROWS.map(({ hook, strict }, row) => {
    const sides = runtimes.map((measurements) => rowCells(measurements[row] as RowMeasurement));
    const cells = (sides[0] ?? []).map((_, column) => sides.map((side) => side[column]).join(' ‖ '));
    return [hook, strict ? 'on' : 'off', ...cells];
  });
  return formatTable(HEADER, rows);
}
