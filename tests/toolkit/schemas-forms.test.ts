// biome-ignore-all lint/correctness/noComponentHookFactories: what runs in the page must be defined inside `evaluate`
import { openBlankPage, skipWithoutNative } from '../support/fixtures.ts';
import { expect, namesOf, test } from '../support/relay.ts';

const FIELDS = `<input name="user[email]" type="email" required><input name="user[age]" type="number">
  <input name="topics[]" type="checkbox" value="news"><input name="topics[]" type="checkbox" value="deals">
  <button>Join</button>`;

/** Offers the same form as the browser's own tool and through `useFormTool`. Resolves to the relay's token. */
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
  session.connect();
  while (session.getState().status !== 'ready') await new Promise((resolve) => setTimeout(resolve));
  return session.getState().connectionToken;
}

test("a form's bracketed names reach a real client in portable form, and lead back", async ({
  page,
  relay,
  connect,
}) => {
  await openBlankPage(page);
  await skipWithoutNative(page);
  const client = await connect(await page.evaluate(offerForms, [FIELDS, relay.url]));
  await expect.poll(() => client.list().then(namesOf)).toEqual(expect.arrayContaining(['hook', 'native']));
  for (const name of ['hook', 'native']) {
    const { inputSchema } = (await client.list()).find((tool) => tool.name === name);
    expect(Object.keys(inputSchema.properties), name).toEqual(['user_email', 'user_age', 'topics']);
    const { text } = await client.call(name, { user_email: 'ada@example.com', user_age: null, topics: '["deals"]' });
    expect(text, name).toBe('[["user[email]","ada@example.com"],["user[age]",""],["topics[]","deals"]]');
  }
});
