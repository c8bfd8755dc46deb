import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT } from '../../common/node/paths.ts';
import { formatTable } from '../../common/node/table.ts';

const TOOLKIT = "export { WebMCPProvider, useRegisterTool } from './toolkit/index.js'";

const BUNDLES: [label: string, contents: string, options?: { external?: string[]; withLazyCode?: true }][] = [
  ['toolkit: provider and hook, the first download', TOOLKIT],
  ['the same, less the shim', TOOLKIT, { external: ['*/webmcp-shim.js'] }],
  ['the same, with the code for calls, the validator and the dialog', TOOLKIT, { withLazyCode: true }],
  ['`useWebMCPTool` alone', "export { useWebMCPTool } from './use-webmcp-tool.js'"],
  ['usewebmcp', "export { useWebMCP } from 'usewebmcp'"],
  ['use-webmcp-tool', "export { useWebMCP } from 'use-webmcp-tool'"],
];

/** The gzipped size of an app's entry and of the chunks that it imports at once, as a bundler splits them. */
export async function gzippedBytes(contents = TOOLKIT, { external = [], withLazyCode }: (typeof BUNDLES)[0][2] = {}) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    external: ['react', 'react-dom', ...external],
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    outdir: 'out',
    metafile: true,
    write: false,
  });
  const imports = metafile.outputs['out/stdin.js']?.imports ?? [];
  const eager = ['out/stdin.js', ...imports.filter(({ kind }) => kind === 'import-statement').map(({ path }) => path)];
  return outputFiles
    .filter((file) => withLazyCode || eager.some((path) => file.path === join(ROOT, path)))
    .reduce((sum, file) => sum + gzipSync(file.contents, { level: 9 }).length, 0);
}

export async function sizeTable() {
  const rows = BUNDLES.map(async ([label, ...bundle]) => [label, ((await gzippedBytes(...bundle)) / 1000).toFixed(1)]);
  return formatTable(['bundle', 'kB gzipped'], await Promise.all(rows));
}
