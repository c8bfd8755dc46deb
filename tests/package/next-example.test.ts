import { expect, RUNTIMES, removeNative, skipWithoutNative, test } from '../support/fixtures.ts';
import { startNextExample } from '../support/next-example.ts';
import { INSTALL_TIMEOUT } from '../support/packed.ts';

const toolNames = (page) =>
  page.evaluate(async () => (await document.modelContext?.getTools())?.map(({ name }) => name));

const call = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const tool = (await document.modelContext.getTools()).find((candidate) => candidate.name === name);
      const text = await document.modelContext.executeTool(tool, input);
      return text.startsWith('{') ? JSON.parse(text) : text;
    },
    [name, input],
  );

let server;
// In one worker, so that both tests share the server. The example keeps nothing there.
test.describe.configure({ mode: 'default' });
test.beforeAll(async () => {
  test.setTimeout(INSTALL_TIMEOUT);
  server = await startNextExample();
});
test.afterAll(() => server?.close());

for (const runtime of RUNTIMES) {
  test(`the Next.js example hydrates cleanly, and its routes own their tools (${runtime})`, async ({ page }) => {
    test.slow();
    const complaints = [];
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    if (runtime === 'shim') await removeNative(page);

    const response = await page.goto(server.url);
    if (runtime === 'native') await skipWithoutNative(page);
    expect(await response.text()).toContain('none yet');
    await expect.poll(() => toolNames(page)).toEqual(['add_flight', 'get_cart']);
    await expect(page.getByRole('contentinfo')).toHaveText('Toolkit tools: add_flight, get_cart');
    expect(await call(page, 'add_flight', { flightId: ' ib-6584 ' })).toEqual({ added: 'IB-6584' });
    expect(await call(page, 'add_flight', { flightId: 7 })).toMatchObject({ isError: true });

    await page.getByRole('link', { name: 'Cart' }).click();
    await expect.poll(() => toolNames(page)).toEqual(['clear_cart', 'get_cart']);
    // A full page load would have emptied the cart.
    expect(await call(page, 'get_cart')).toEqual({ flightIds: ['IB-6584'] });
    expect(await call(page, 'clear_cart')).toEqual({ removed: ['IB-6584'] });
    await expect(page.getByText('The cart is empty.')).toBeVisible();

    await page.reload();
    await expect.poll(() => toolNames(page)).toEqual(['clear_cart', 'get_cart']);
    await page.getByRole('link', { name: 'Flights' }).click();
    await expect.poll(() => toolNames(page)).toEqual(['add_flight', 'get_cart']);

    // The server is slow, and nothing polls: the second call needs the tool of the route that the first one opened.
    await page.route('**/passenger?_rsc=*', (route) => setTimeout(() => route.continue(), 2500));
    await page.getByRole('link', { name: 'Checkout' }).click();
    await expect.poll(() => toolNames(page)).toContain('open_passenger_form');
    await call(page, 'open_passenger_form');
    const details = { passport: 'X1234567', wheelchair: true };
    expect(await call(page, 'save_passenger', details)).toEqual(details);
    await expect(page.getByRole('status')).toHaveText('Saved X1234567.');
    expect(JSON.stringify(await call(page, 'save_passenger', { passport: 'X' }))).toMatch(/isError.*6 to 9 letters/);

    await page.getByRole('link', { name: 'Bags' }).click();
    await expect.poll(() => toolNames(page)).toContain('save_bags');
    expect(await call(page, 'save_bags', { bags: 2 })).toEqual({ bags: 2 });
    expect(JSON.stringify(await call(page, 'save_bags', { bags: 4 }))).toMatch(/isError.*at most 3 bags/);
    // The form's state still holds that refusal when the action redirects.
    expect(await call(page, 'save_bags', { bags: 1, checkout: true })).toMatch(/left the page.* now at \/checkout\./);
    expect(await call(page, 'hold_booking')).toContain('sending the page to /held');
    expect(await page.evaluate(() => [location.pathname, document.querySelector('h1').textContent])).toEqual([
      '/held',
      'Your booking is on hold',
    ]);
    expect(complaints).toEqual([]);
  });
}
