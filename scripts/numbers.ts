// Reproduces the lab's numbers by clicking through the real page. With `agents`, what they cost real agent programs.

import { serveLab } from '../cli/lab-server.ts';
import { printAgentCosts } from './agents/report.ts';
import { formatClientCost, measureClientCost } from './client-cost.ts';
import { formatNumbers, measureRow, ROWS, type RowMeasurement } from './lab-numbers.ts';
import { launchChromium } from './launch.ts';
import { whyNotNativeIn } from './native.ts';

async function printLabNumbers() {
  const browser = await launchChromium();
  const server = await serveLab();
  try {
    const page = await browser.newPage();
    const obstacle = await whyNotNativeIn(browser, server.url);
    const runtimes = obstacle ? ['shim'] : ['shim', 'native'];

    console.log(
      `Chromium ${browser.version()}. The five changes: add three flights, add a passenger, remove a flight.`,
    );
    console.log(`Each cell is "at mount → after the five changes", on: ${runtimes.join(' ‖ ')}.`);
    if (obstacle) console.log(`There are no native figures. ${obstacle}`);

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
}

const choice = process.argv.slice(2).join(' ');
if (choice === '') await printLabNumbers();
else if (choice === 'agents') await printAgentCosts();
else {
  console.error(`There are no numbers for "${choice}". Usage: npm run numbers [-- agents]`);
  process.exitCode = 2;
}
