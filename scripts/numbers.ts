// Reproduces the lab's numbers by clicking through the real page.
import { formatClientCost, measureClientCost } from './client-cost.ts';
import { formatNumbers, measureRow, ROWS, type RowMeasurement } from './lab-numbers.ts';
import { openLab } from './lab-page.ts';
import { launchChromium } from './launch.ts';
import { serveLab } from './serve.ts';

const browser = await launchChromium();
const server = await serveLab();
try {
  const page = await browser.newPage();
  await openLab(page, {}, server.url);
  const hasNative = (await page.locator('[data-runtime=native]').count()) > 0;
  const runtimes = hasNative ? ['shim', 'native'] : ['shim'];

  console.log(`Chromium ${browser.version()}. The five changes: add three flights, add a passenger, remove a flight.`);
  console.log(`Each cell is "at mount → after the five changes", on: ${runtimes.join(' ‖ ')}.`);
  if (!hasNative) console.log('This browser has no native WebMCP. Point CHROME_PATH at Chromium 156 to see both.');

  const measurements: RowMeasurement[][] = [];
  for (const runtime of runtimes) {
    const rows = [];
    for (const row of ROWS) rows.push(await measureRow(page, { ...row, runtime }, server.url));
    measurements.push(rows);
  }
  console.log(`\n${formatNumbers(measurements)}`);

  console.log('\nWhat the five changes cost a real MCP client that lists the tools again on each notification.');
  console.log("This measures a client, not a model's behaviour.");
  console.log(`\n${formatClientCost(await measureClientCost(browser, server.url))}`);
} finally {
  await browser.close();
  server.close();
}
