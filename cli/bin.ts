#!/usr/bin/env node
// This becomes `dist/cli.js`. MCP clients keep that path in their stdio setup and launch it long after the last build,
// so in a clone it runs the current source instead of the compiled copy.
import { pathToFileURL } from 'node:url';
import { CLI_SOURCE, IS_CLONE } from '../common/node/paths.ts';

if (IS_CLONE) {
  const { register } = await import('tsx/esm/api');
  // The command may start in any folder, and that folder's tsconfig.json must not apply to our source.
  register({ tsconfig: false });
  await import(pathToFileURL(CLI_SOURCE).href);
} else {
  await import('./main.ts');
}
