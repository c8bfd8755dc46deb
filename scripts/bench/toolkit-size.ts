import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT } from '../../node/paths.ts';
import { formatTable } from '../../node/table.ts';

const TOOLKIT = "export { WebMCPProvider, useRegisterTool } from './toolkit/index.js'";

const BUNDLES: [label: string, contents: string, external?: string[]][] = [
  ['toolkit: provider and hook, with validator and shim', TOOLKIT],
  ['the same, less the validator', TOOLKIT, ['@cfworker/json-schema']],
  ['the same, less the validator and the shim', TOOLKIT, ['@cfworker/json-schema', '*/webmcp-shim.js']],
  ['`useWebMCPTool` alone', "export { useWebMCPTool } from './toolkit/index.js'"],
  ['usewebmcp', "export { useWebMCP } from 'usewebmcp'"],
  ['use-webmcp-tool', "export { useWebMCP } from 'use-webmcp-tool'"],
];

export async function sizeTable() {
  const rows = BUNDLES.map(async ([label, contents, external = []]) => {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: ROOT },
      external: ['react', 'react-dom', ...external],
      bundle: true,
      minify: true,
      format: 'esm',
      write: false,
    });
    return [label, (gzipSync(outputFiles[0]?.contents ?? '', { level: 9 }).length / 1000).toFixed(1)];
  });
  return formatTable(['bundle', 'kB gzipped'], await Promise.all(rows));
}
