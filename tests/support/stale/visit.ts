import { watchTools } from '../../../devtools/check/watch-tools.ts';
import { expect } from '../fixtures.ts';

/** Opens a watched page, and waits until it offers the tools that are named. */
export async function open(page, url, names = [], options = {}) {
  const tools = await watchTools(page, options);
  await page.goto(url);
  const missing = async () => {
    const listed = (await tools.list()).map(({ name }) => name);
    return names.filter((name) => !listed.includes(name));
  };
  await expect.poll(missing, { timeout: 120_000 }).toEqual([]);
  return tools;
}

/** `{ tool: verdict }`, with the reason in place of "unjudged". */
export const verdictsIn = ({ stale, fresh, unjudged }) =>
  Object.fromEntries([
    ...stale.map(({ tool }) => [tool, 'stale']),
    ...fresh.map((tool) => [tool, 'fresh']),
    ...unjudged.map(({ tool, reason }) => [tool, reason]),
  ]);
