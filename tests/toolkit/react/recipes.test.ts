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

test('React Router: a navigation that a prompt blocks or a guard redirects says where the page is', async ({
  page,
}) => {
  const setUp = `import { createBrowserRouter, Navigate, redirect, useBlocker } from 'react-router';
    import { RouterProvider } from 'react-router/dom';
    const Editor = () => <output>{useBlocker(() => window.isDirty).state}</output>;
    const children = [
      { path: 'editor', Component: Editor },
      { path: 'seats', element: <Navigate to="/editor" /> },
      { path: 'flights', loader: () => redirect('/sign-in') },
    ];
    history.replaceState(null, '', '/editor');
    const router = createBrowserRouter([{ path: '/', Component: Layout, children }, { path: '/sign-in', element: <output /> }]);`;
  await openRecipe(page, 'React Router', setUp, '<RouterProvider router={router} />');
  const seen = await page.evaluate(async () => {
    const open = async (page) => (await call('open_page', { page })).content?.[0].text.match(/is at (.*)\./)[1];
    window.isDirty = true;
    const blocked = [await open('flights'), shown()];
    window.isDirty = false;
    return [blocked, await open('seats'), await open('flights')];
  });
  expect(seen).toEqual([['/editor', 'blocked'], '/editor', '/sign-in']);
});

test('a long job: other writes run meanwhile, and its status tells how it ended', async ({ page }) => {
  const setUp = `const importRows = (signal, onProgress) =>
      new Promise((resolve, reject) => {
        window.job = { resolve, reject, onProgress };
        signal.onabort = () => reject(signal.reason);
      });
    const Other = () => void lab.useRegisterTool({ name: 'other', description: 'Writes.', handler: () => 'written' });`;
  await openRecipe(page, 'A long job', setUp, '<Import importRows={importRows} /><Other />');
  const call = (name) => page.evaluate((name) => call(name), name);
  const expectStatus = (status) => expect.poll(() => call('get_import_status')).toEqual(status);

  expect(await call('start_import')).toBe('The import has started.');
  expect([await call('other'), (await call('start_import')).isError]).toEqual(['written', true]);
  await page.evaluate(() => job.onProgress(7));
  await expectStatus({ state: 'running', rows: 7 });
  await call('stop_import');
  expect(await call('get_import_status')).toEqual({ state: 'stopped', rows: 7 });

  await call('start_import');
  await page.evaluate(() => job.reject(new Error('The disk is full.')));
  await expectStatus({ state: 'failed', rows: 0, error: 'Error: The disk is full.' });
  await call('start_import');
  await page.evaluate(() => job.resolve());
  await expectStatus({ state: 'done', rows: 0 });
});

test('an undoable write: the page shows it at once, and the agent hears what the server did', async ({ page }) => {
  await page.clock.install();
  const setUp = `window.sent = [];
    const archiveOnServer = (id) => new Promise((resolve, reject) => sent.push({ id, resolve, reject }));`;
  const app = `<Inbox firstIds={['a', 'b']} archiveOnServer={archiveOnServer} />`;
  await openRecipe(page, 'An optimistic or undoable write', setUp, app);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  async function archiveUntil(end) {
    await page.evaluate(() => {
      window.answer = undefined;
      call('archive_message', { id: 'a' }).then((given) => Object.assign(window, { answer: given }));
    });
    await expect.poll(() => page.clock.runFor(10).then(() => page.evaluate(() => shown()))).toBe('b');
    await end();
    await expect.poll(() => page.clock.runFor(10).then(() => page.evaluate(() => answer))).toBeTruthy();
    return page.evaluate(() => [answer.content?.[0].text ?? answer, shown(), sent.length]);
  }
  const onServer = (respond) => async () => {
    await page.clock.runFor(4000);
    expect(await page.evaluate(() => answer)).toBeUndefined();
    await page.evaluate(respond);
  };

  const undone = await archiveUntil(() => page.getByText('Undo').dispatchEvent('click'));
  expect(undone).toEqual([expect.stringContaining('undid it'), 'a, b', 0]);
  expect(await archiveUntil(onServer(() => sent[0].reject(new Error('Offline.'))))).toEqual(['Offline.', 'a, b', 1]);
  expect(await archiveUntil(onServer(() => sent[1].resolve()))).toEqual([{ archived: 'a' }, 'b', 2]);
});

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
