// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
import { localImportMap } from '../../../cli/import-map.ts';
import { skipWithoutNative } from '../../support/fixtures.ts';
import { expect, namesOf, test } from '../../support/relay.ts';

const FIELDS = `<input name="user[email]" type="email" required><input name="user[age]" type="number">
  <input name="topics[]" type="checkbox" value="news"><input name="topics[]" type="checkbox" value="deals">
  <button>Join</button>`;

/** Offers the same form as the browser's own tool and through `useFormTool`. */
async function offerForms([fields, relayBaseUrl]) {
  const { createElement } = await import('react');
  const { createRoot } = await import('react-dom/client');
  const { createRelaySession, pageTools, useFormTool } = await import('/toolkit/index.js');
  document.body.innerHTML = `<form toolname="native" tooldescription="Joins." toolautosubmit>${fields}</form><div></div>`;
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    event.respondWith(Promise.resolve([...new FormData(event.target)]));
  };
  function Form() {
    const onSubmit = ({ formData }) => [...formData];
    const props = useFormTool({ name: 'hook', description: 'Joins.', autoSubmit: true, onSubmit });
    return createElement('form', { ...props, dangerouslySetInnerHTML: { __html: fields } });
  }
  createRoot(document.querySelector('div')).render(createElement(Form));

  const session = createRelaySession({ relayBaseUrl, storageKey: 'forms', source: pageTools() });
  session.gate.subscribe(() => queueMicrotask(() => session.gate.approve(session.gate.getQueue()[0]?.callId)));
  session.start();
  globalThis.session = session;
}

test("a form's bracketed names reach a real client in portable form, and lead back", async ({
  page,
  relay,
  connect,
}) => {
  // Chromium lets a page reach loopback only if it came from there, which a routed page didn't.
  await page.goto('/tests/support/shim/empty.html');
  await page.addScriptTag({ type: 'importmap', content: localImportMap('/') });
  await skipWithoutNative(page);
  await page.evaluate(offerForms, [FIELDS, relay.url]);
  await expect.poll(() => page.evaluate(() => session.getState())).toMatchObject({ status: 'ready', problem: null });
  const client = await connect(await page.evaluate(() => session.getState().connectionToken));
  await expect.poll(() => client.list().then(namesOf)).toEqual(expect.arrayContaining(['hook', 'native']));
  for (const name of ['hook', 'native']) {
    const { inputSchema } = (await client.list()).find((tool) => tool.name === name);
    expect(Object.keys(inputSchema.properties), name).toEqual(['user_email', 'user_age', 'topics']);
    const { text } = await client.call(name, { user_email: 'ada@example.com', user_age: null, topics: '["deals"]' });
    expect(text, name).toBe('[["user[email]","ada@example.com"],["user[age]",""],["topics[]","deals"]]');
  }
});
