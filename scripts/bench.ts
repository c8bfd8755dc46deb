// Runs each `bench/NAME.bench.ts`, or only those named: `npm run bench -- toolkit`.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';

const SUFFIX = '.bench.ts';
const available = readdirSync(new URL('bench', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2).map((name) => name.trim().toLowerCase());

const unknown = asked.find((name) => !available.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${available.join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}. Cells: median (quartiles).`);
for (const name of asked.length > 0 ? asked : available) {
  console.log(`\n## ${name}\n`);
  const benchmark: { run(): Promise<string[]> } = await import(`./bench/${name}${SUFFIX}`);
  console.log((await benchmark.run()).join('\n\n'));
}
