import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../../common/node/paths.ts';
import { expect, test } from '../support/fixtures.ts';

const sections = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8').split(/^## /m);

const HARNESS = `
  import { Profiler } from 'react';
  import { flushSync } from 'react-dom';
  import { createRoot } from 'react-dom/client';
  import { WebMCPProvider } from 'webmcp-lab';

  globalThis.counts = { commits: 0, registrations: 0 };
  const modelContext = {
    registerTool(tool) {
      counts.registrations++;
      globalThis.tool = tool;
    },
  };
  flushSync(() => createRoot(document.querySelector('main')).render(
    <WebMCPProvider modelContext={modelContext}>
      <Profiler id="cart" onRender={() => counts.commits++}><Cart /></Profiler>
    </WebMCPProvider>,
  ));`;

for (const library of ['Zustand', 'Redux Toolkit', 'Jotai', 'Preact signals']) {
  test(`the ${library} sample answers with live state, without another render or registration`, async ({ page }) => {
    const [, sample] = sections.find((section) => section.startsWith(library)).match(/```tsx([\s\S]*?)```/);
    const { outputFiles } = await build({
      stdin: { contents: sample + HARNESS, loader: 'tsx', resolveDir: ROOT },
      bundle: true,
      jsx: 'automatic',
      write: false,
    });
    await page.setContent('<main></main>');
    await page.addScriptTag({ content: outputFiles[0].text });

    expect(await page.evaluate(() => tool.execute({}))).toEqual([]);
    await page.getByRole('button', { name: 'Add' }).click();
    expect(await page.evaluate(() => tool.execute({}))).toEqual(['IB-6584']);
    expect(await page.evaluate(() => counts)).toEqual({ commits: 1, registrations: 1 });
  });
}
