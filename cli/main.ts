// The `webmcp-lab` command. Each subcommand is imported on demand, so that it loads only its own libraries.
const args = process.argv.slice(2);

try {
  if (args[0] === 'relay') await (await import('../relay/command.ts')).main(args.slice(1));
  else if (args[0] === 'check') await (await import('../devtools/check/command.ts')).main(args.slice(1));
  else await (await import('./serve-command.ts')).main(args);
} catch (error) {
  console.error(`webmcp-lab: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
