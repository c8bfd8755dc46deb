import { build } from 'esbuild';
import { createElement as h } from 'react';
import { renderToString } from 'react-dom/server';
import { ROOT } from '../../common/node/paths.ts';
import { gzippedBytes } from '../../scripts/bench/toolkit-size.ts';
import { getSharedRegistry } from '../../toolkit/core/index.js';
import { useToolRegistryRef, WebMCPProvider } from '../../toolkit/index.js';
import { createModelContext } from '../../webmcp-shim.js';
import { expect, test } from '../support/fixtures.ts';

/** The paths of the files that end up in a bundle of this source. */
async function bundledFiles(contents) {
  const stdin = { contents, resolveDir: ROOT };
  const { metafile } = await build({ stdin, bundle: true, format: 'esm', write: false, metafile: true });
  return Object.keys(Object.values(metafile.outputs)[0].inputs).join('\n');
}

test('the core entry has the relay session, and no React', async () => {
  const files = await bundledFiles("export * from './toolkit/core/index.js'");
  expect(files).toContain('relay/session.js');
  expect(files).not.toMatch(/\breact\//);
});

test('an app that uses only the provider and the hook bundles no relay code', async () => {
  const files = await bundledFiles("export { WebMCPProvider, useRegisterTool } from './toolkit/index.js'");
  expect(files).toContain('core/registry.js');
  expect(files).not.toContain('core/relay/');
});

test("the provider brings the shim without Chrome 160's part, and stays within the documented size", async () => {
  async function bundledText(contents) {
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      write: false,
      format: 'esm',
    });
    return outputFiles[0].text;
  }
  const ONLY_IN_160 = "Failed to construct 'Tool'";
  expect(await bundledText("export { installShim } from './webmcp-shim.js'")).toContain(ONLY_IN_160);
  expect(await bundledText("export { WebMCPProvider } from './toolkit/index.js'")).not.toContain(ONLY_IN_160);
  expect(await gzippedBytes()).toBeLessThan(13_500);
});

test('code outside React gets the registry that the providers of a modelContext use', () => {
  const modelContext = createModelContext();
  const seen = [];
  const Reader = () => void seen.push(useToolRegistryRef().listTools);
  renderToString(h(WebMCPProvider, { modelContext }, h(Reader)));
  expect(seen[0]).toBe(getSharedRegistry(modelContext).listTools);
  expect(getSharedRegistry(createModelContext())).not.toBe(getSharedRegistry(modelContext));
});

test('no registry is shared for null, or between the requests of a server', () => {
  expect(getSharedRegistry(null)).not.toBe(getSharedRegistry(null));
  expect(getSharedRegistry()).not.toBe(getSharedRegistry());
});
