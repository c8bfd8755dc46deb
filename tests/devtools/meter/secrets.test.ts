import { SECRET_MASK } from '../../../common/secret-field.js';
import { attachMeter } from '../../../devtools/meter/meter.js';
import { createModelContext } from '../../../webmcp-shim.js';
import { expect, onEachRuntime } from '../../support/fixtures.ts';
import { watchOn } from '../../support/watch/app.ts';
import { pageWith, test } from '../../support/watch/site.ts';

async function logCall(tool, input) {
  const context = createModelContext();
  const { log } = attachMeter(context);
  await context.registerTool({ name: 'tool', description: 'A tool.', ...tool });
  const answer = await context.executeTool((await context.getTools())[0], input).catch(() => {});
  const [call, result] = log.events.filter(({ call }) => call);
  return { answer, input: JSON.parse(call.input), output: result.output };
}

test('a secret argument reaches the tool and the agent, and never the log', async () => {
  const inputSchema = { properties: { card: { properties: { digits: { writeOnly: true } } } } };
  const execute = (input) => ({ content: [{ text: JSON.stringify({ said: `Used ${input.newPassword}.` }) }] });
  const input = { note: 'a"b+c 1 again', newPassword: 'a"b+c 1', card: { digits: 4242 }, again: 4242, total: 42420 };
  const logged = await logCall({ inputSchema, execute }, input);
  expect(logged.answer).toContain('b+c 1');
  expect(logged.input).toEqual({
    note: `${SECRET_MASK} again`,
    newPassword: SECRET_MASK,
    card: { digits: SECRET_MASK },
    again: SECRET_MASK,
    total: 42420,
  });
  expect(JSON.parse(JSON.parse(logged.output).content[0].text)).toEqual({ said: `Used ${SECRET_MASK}.` });
});

test('an error that repeats a secret is logged without it', async () => {
  const execute = ({ otp }) => Promise.reject(new Error(`Wrong code: ${otp}`));
  expect((await logCall({ execute }, { otp: '918273' })).output).toBe(`Error: Wrong code: ${SECRET_MASK}`);
});

onEachRuntime((runtime) => {
  test(`${runtime}: a form's call is logged as input that plays it again, but for its secrets`, async ({
    page,
    serveSite,
  }) => {
    const form = `<form toolname="save" tooldescription="Saves." toolautosubmit>
      <input type="checkbox" name="on"> <input type="checkbox" name="off" checked>
      <input type="number" name="bags"> <input type="number" name="age"> <input type="date" name="day">
      <input type="checkbox" name="meals" value="fish"> <input type="checkbox" name="meals" value="rice">
      <select name="seats" multiple><option>1A</option></select> <input type="radio" name="class" value="first">
      <input name="who"> <input name="card" autocomplete="cc-number"> <input type="password" name="word">
      <button type="button" onclick="form.word.type = 'text'">Show</button></form>`;
    const script = `addEventListener('submit', (event) => {
      event.preventDefault();
      event.respondWith(Promise.resolve('Saved ' + event.target.word.value));
    });`;
    const tools = await watchOn(runtime, page, await serveSite({ '/': pageWith(script, form) }));
    await page.getByRole('button').click();
    const input = { on: true, off: false, bags: 2, meals: ['rice'], seats: [], who: '7' };
    expect(await tools.call('save', { ...input, card: '4242 4242', word: 'hunter' })).toBe('Saved hunter');

    const [call, result] = (await tools.history()).save.events.filter(({ call }) => call);
    expect(JSON.parse(call.input)).toEqual({ ...input, card: SECRET_MASK, word: SECRET_MASK });
    expect(result.output).toBe(`Saved ${SECRET_MASK}`);
  });
});

test("an argument for a secret field of useFormTool's form is masked, whatever its name", async ({
  page,
  serveSite,
}) => {
  const form = '<form data-form-tool="pay"><input name="card.digits" autocomplete="cc-number"></form>';
  const tools = await watchOn('shim', page, await serveSite({ '/': pageWith("offer('pay');", form) }));
  await tools.call('pay', { card: { digits: '4242', brand: 'Visa' } });
  const { input } = (await tools.history()).pay.events.find(({ type }) => type === 'call');
  expect(JSON.parse(input)).toEqual({ card: { digits: SECRET_MASK, brand: 'Visa' } });
});
