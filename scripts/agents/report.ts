import { type Installable, install, PACKAGES } from './install.ts';
import { canCutOffNetwork, runSealed } from './seal.ts';

/** `npm run numbers -- agents`. */
export async function printAgentCosts() {
  for (const name of Object.keys(PACKAGES)) install(name as Installable);
  const programs = Object.values(PACKAGES).map(([main]) => main);
  console.log(`What five changes of the cart cost real agent programs: ${programs.join(', ')}.`);
  console.log('No model runs: a script stands in for it, and reads the cart after each change.');
  console.log('Each cell is "notifications / lists / requests to the model whose tools had changed".');
  if (!canCutOffNetwork())
    console.log('This system makes no network namespace, so the programs can reach the network.');
  console.log('This takes a few minutes.\n');
  process.stdout.write(await runSealed(new URL('measure.ts', import.meta.url)));
}
