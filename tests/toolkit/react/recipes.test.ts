import { build } from 'esbuild';
import { ROOT } from '../../../common/node/paths.ts';
import { sampleUnder } from '../../support/docs.ts';
import { expect, openBlankPage, test } from '../../support/fixtures.ts';

/** Renders `app`, which is JSX that may use the recipe and `setUp`. The page gets `call`, `names` and `shown`. */
async function openRecipe(page, heading, setUp, app) {
  const contents = `${sampleUnder('docs/recipes.md', heading)}
    import * as React from 'react';
    import { createRoot } from 'react-dom/client';
    import * as lab from 'webmcp-lab';
    ${setUp}
    const tools = lab.pageTools();
    Object.assign(window, {
      call: tools.call,
      names: async () => (await tools.list()).map(({ name }) => name),
      shown: () => document.querySelector('output').textContent,
    });
    createRoot(document.body).render(<React.StrictMode><lab.WebMCPProvider>${app}</lab.WebMCPProvider></React.StrictMode>);`;
  const stdin = { contents, loader: 'tsx', resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, jsx: 'automatic', write: false, logLevel: 'error' });
  await openBlankPage(page);
  await page.addScriptTag({ content: outputFiles[0].text });
  await expect.poll(() => page.evaluate(() => names())).not.toEqual([]);
}

const SEATS = `function Seats() {
    lab.useRegisterTool({ name: 'pick_seat', description: 'Picks a seat.', handler: () => '12A' });
    return <output>seats</output>;
  }
  const later = (value) => new Promise((resolve) => setTimeout(resolve, 150, value));`;

const ROUTERS = {
  'a data router': [
    `import { createMemoryRouter } from 'react-router';
    import { RouterProvider } from 'react-router/dom';
    const seats = { path: 'seats', lazy: () => later({ Component: Seats }), loader: () => later(null) };
    const router = createMemoryRouter([{ path: '/', Component: Layout, children: [seats] }]);`,
    '<RouterProvider router={router} />',
  ],
  'a declarative router': [
    `import { MemoryRouter, Route, Routes } from 'react-router';
    const Lazy = React.lazy(() => later({ default: Seats }));`,
    '<MemoryRouter><Routes><Route path="/" element={<Layout />}><Route path="seats" element={<Lazy />} /></Route></Routes></MemoryRouter>',
  ],
};

for (const [router, [setUp, app]] of Object.entries(ROUTERS)) {
  test(`React Router: with ${router}, the next call uses a lazy route's tool`, async ({ page }) => {
    await openRecipe(page, 'React Router', SEATS + setUp, app);
    const seen = await page.evaluate(async () => [
      await call('open_page', { page: 'seats' }),
      shown(),
      await call('pick_seat'),
    ]);
    expect(seen).toEqual([{ page: 'seats' }, 'seats', '12A']);
  });
}

test("TanStack Query: answers are the server's, while it loads and after writes", async ({ page }) => {
  const cart = ['KL-741'];
  await page.route('**/api/cart', (route) => {
    if (route.request().method() === 'POST') cart.push(route.request().postData());
    return route.fulfill({ json: cart });
  });
  const setUp = `import { QueryClient, QueryClientProvider } from '@tanstack/react-query';`;
  const app = '<QueryClientProvider client={new QueryClient()}><Cart /></QueryClientProvider>';
  await openRecipe(page, 'TanStack Query', setUp, app);
  const seen = await page.evaluate(async () => [
    await call('get_cart'),
    ...(await Promise.all(['IB-6584', 'AV-010'].map((flightId) => call('add_flight', { flightId })))),
    await call('get_cart'),
  ]);
  expect(seen.map(({ length }) => length)).toEqual([1, 2, 3, 3]);
  await expect(page.locator('output')).toHaveText('KL-741, IB-6584, AV-010');
});

test('TanStack Query: five calls at once of setQueryData each see the one before', async ({ page }) => {
  const setUp = `import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
    function Counter() {
      const client = useQueryClient();
      const { data } = useQuery({ queryKey: ['count'], queryFn: () => 0, initialData: 0, staleTime: Infinity });
      useRegisterTool({ name: 'add', description: 'Adds one.', handler: () => client.setQueryData(['count'], data + 1) });
      return <output>{data}</output>;
    }`;
  const app = '<QueryClientProvider client={new QueryClient()}><Counter /></QueryClientProvider>';
  await openRecipe(page, 'TanStack Query', setUp, app);
  expect(await page.evaluate(() => Promise.all([1, 2, 3, 4, 5].map(() => call('add'))))).toEqual([1, 2, 3, 4, 5]);
});

test('view state: the tool gives what the components contribute', async ({ page }) => {
  const setUp = 'const Row = () => lab.useContributeViewState({ selectedRow: 7 }) ?? null;';
  await openRecipe(page, 'View state', setUp, '<ViewStateTool /><Row />');
  expect(await page.evaluate(() => call('get_view_state'))).toEqual({ selectedRow: 7 });
});

test('rows: calls at once archive the rows that they name', async ({ page }) => {
  const app = `<Table firstRows={[...'abc'].map((id) => ({ id, subject: id }))} />`;
  await openRecipe(page, 'A table of rows', '', app);
  const seen = await page.evaluate(async () => [
    await Promise.all([...'aca'].map((id) => call('archive_row', { id }))),
    shown(),
  ]);
  expect(seen).toMatchObject([[{ archived: 'a' }, { archived: 'c' }, { isError: true }], 'b']);
});

test('sign-out: the tools are gone when it answers, and a waiting call fails', async ({ page }) => {
  const setUp = `function App() {
    const [user, setUser] = React.useState('ada');
    return <Account user={user} signOut={() => new Promise((done) => setTimeout(done, 200)).then(() => setUser(null))} />;
  }`;
  await openRecipe(page, 'Sign-out', setUp, '<App />');
  const seen = await page.evaluate(async () => {
    const [signOut, profile] = [call('sign_out'), call('get_profile')];
    return [await signOut, shown(), await names(), (await profile).isError];
  });
  expect(seen).toEqual(['Signed out.', 'Signed out', [], true]);
});
