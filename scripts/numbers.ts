// Reproduces the lab's numbers by clicking through the real page. With `agents`, what they cost real agent programs.

import { serveLab } from '../cli/lab-server.ts';
import { type Installable, install, PACKAGES } from './agents/install.ts';
import { canCutOffNetwork, runSealed } from './agents/seal.ts';
import { clientCostTable } from './client-cost.ts';
import { numbersTable } from './lab-numbers.ts';
import { launchChromium } from './launch.ts';
import { whyNotNativeIn } from './native.ts';

async function printLabNumbers(labUrl: string) {
  await using browser = await launchChromium();
  const page = await browser.newPage();
  const obstacle = await whyNotNativeIn(browser, labUrl);
  const runtimes = obstacle ? ['shim'] : ['shim', 'native'];

  console.log(`Chromium ${browser.version()}. The five changes: add three flights, add a passenger, remove a flight.`);
  console.log(`Each cell is "at mount → after the five changes", on: ${runtimes.join(' ‖ ')}.`);
  if (obstacle) console.log(`There are no native figures. ${obstacle}`);
  console.log(`\n${await numbersTable(page, labUrl, runtimes)}`);

  console.log('\nWhat the five changes cost a real MCP client that lists the tools again on each notification.');
  console.log("This measures a client, not a model's behaviour.");
  console.log(`\n${await clientCostTable(await browser.newPage(), labUrl)}`);
}

async function printAgentCosts() {
  for (const name of Object.keys(PACKAGES)) install(name as Installable);
  const programs = Object.values(PACKAGES).map(([main]) => main);
  console.log(`What five changes of the cart cost real agent programs: ${programs.join(', ')}.`);
  console.log('No model runs: a script stands in for it, and reads the cart after each change.');
  console.log('Each cell is "notifications / lists / requests to the model whose tools had changed".');
  if (!canCutOffNetwork())
    console.log('This system makes no network namespace, so the programs can reach the network.');
  console.log('This takes a few minutes.\n');
  process.stdout.write(await runSealed(new URL('agents/measure.ts', import.meta.url)));
}

const choice = process.argv.slice(2).join(' ');
if (choice === '') await serveLab().then(({ url, close }) => printLabNumbers(url).finally(close));
else if (choice === 'agents') await printAgentCosts();
else {
  console.error(`There are no numbers for "${choice}". Usage: npm run numbers [-- agents]`);
  process.exitCode = 2;
}
