import { expect, onEachRuntime } from '../../support/fixtures.ts';
import { brief, watchOn } from '../../support/watch/app.ts';
import { checkIn } from '../../support/watch/command.ts';
import { pageWith, test } from '../../support/watch/site.ts';

const form = (name, fields = '<label>Who <input name="who"></label>') =>
  `<form toolname="${name}" tooldescription="Greets." toolautosubmit>${fields}</form>`;
const ANSWER = `addEventListener('submit', (event) => {
  event.preventDefault();
  event.respondWith(Promise.resolve('Hello, ' + event.target.who.value));
});`;

onEachRuntime((runtime) => {
  test(`${runtime}: a form is listed, called and logged, and stays out of the counts`, async ({ page, serveSite }) => {
    const origin = await serveSite({ '/': pageWith(`offer('own'); ${ANSWER}`, form('greet')) });
    const tools = await watchOn(runtime, page, origin);
    expect((await tools.list()).map(({ name }) => name).sort()).toEqual(['greet', 'own']);
    expect(await tools.call('greet', { who: 'Ada' })).toBe('Hello, Ada');
    expect([...(await tools.problems()), ...(await tools.advice())]).toEqual([]);

    await page.evaluate(() => document.forms[0].remove());
    const { events, ...tallies } = (await tools.history()).greet;
    expect(tallies).toEqual({ registrations: 1, aborts: 1, calls: 1 });
    expect(events.slice(1, 3)).toMatchObject([{ input: '{"who":"Ada"}' }, { outcome: 'ok', output: 'Hello, Ada' }]);
    // A browser's own events for the form count, as they always have.
    const toolchange = runtime === 'native' ? 3 : 1;
    expect(await tools.counts()).toEqual({ registrations: 1, aborts: 0, rejections: 0, toolchange });
  });

  test(`${runtime}: a refused form, a replaced form and an unanswered submit are problems`, async ({
    page,
    serveSite,
  }) => {
    const html = `${form('twice')}${form('twice')}${form('two words')}<form toolname="bare"></form><div>${form('anew')}</div>`;
    const origin = await serveSite({ '/': pageWith('onsubmit = (event) => event.preventDefault();', html) });
    const tools = await watchOn(runtime, page, origin);
    for (let renders = 0; renders < 2; renders++) {
      await tools.list();
      await page.locator('div').evaluate((parent) => parent.replaceChildren(parent.firstChild.cloneNode(true)));
    }
    await expect(tools.call('anew', { who: 'Ada' })).rejects.toThrow('failed');

    const problems = await tools.problems();
    expect(brief(problems)).toEqual([
      'refused twice ×1',
      'refused two words ×1',
      'refused bare ×1',
      'churn anew ×1',
      'hidden-error anew ×1',
    ]);
    expect(problems.map(({ place }) => place)).toEqual(Array(5).fill(`${origin}/`));
    expect(problems[4].fix).toContain('respondWith');
  });

  test(`${runtime}: advice names unnamed and unlabelled controls, and options that came late`, async ({
    page,
    serveSite,
  }) => {
    const fields = `<label>Age <input></label> <input name="code"> <input type="date" name="day"> <button>Go</button>
      <label>Meal <select name="meal"><option>fish</option></select></label>`;
    const tools = await watchOn(runtime, page, await serveSite({ '/': pageWith('', form('get_meal', fields)) }));
    const atFirst = ['unnamed-control get_meal ×1', 'unlabelled-control get_meal ×2'];
    expect(brief(await tools.advice())).toEqual(atFirst);

    await page.evaluate(() => document.forms[0].meal.add(new Option('rice')));
    const advice = await tools.advice();
    expect(brief(advice)).toEqual([...atFirst, 'outdated-schema get_meal ×1']);
    expect(advice.map(({ message }) => message.match(/: (".*")\./)[1])).toEqual(['"Age"', '"code", "day"', '"meal"']);

    // A change of a control makes the browser read the form again.
    await page.evaluate(() => document.forms[0].meal.setAttribute('required', ''));
    expect(brief(await tools.advice())).toEqual(atFirst);
  });

  test(`${runtime}: a form of useFormTool is reviewed too`, async ({ page, serveReactApp }) => {
    const source = `import { createRoot } from 'react-dom/client';
      import { useFormTool } from 'webmcp-lab';
      const App = () => <form {...useFormTool({ name: 'note', description: 'Notes.' })}><input name="text" /><input id="tag" /></form>;
      createRoot(document.getElementById('root')).render(<App />);`;
    const tools = await watchOn(runtime, page, await serveReactApp(source));
    await expect
      .poll(() => tools.advice().then(brief))
      .toEqual(['unnamed-control note ×1', 'unlabelled-control note ×1']);
  });
});

test("advice names the custom controls that an agent can't reach, and reads the labels of the rest", async ({
  page,
  serveReactApp,
}) => {
  const source = `import { RadioGroup, Slider, Switch } from 'radix-ui';
    import { createRoot } from 'react-dom/client';
    import { useFormTool } from 'webmcp-lab';
    const fields = <>
      <label htmlFor="emails">Emails</label> <Switch.Root id="emails" name="emails" />
      <RadioGroup.Root name="cabin" aria-label="Cabin"><RadioGroup.Item value="a" /><RadioGroup.Item value="b" /></RadioGroup.Root>
      <label>News <Switch.Root /></label>
      <RadioGroup.Root aria-label="Meal"><RadioGroup.Item value="a" /><RadioGroup.Item value="b" /></RadioGroup.Root>
      <Slider.Root name="volume"><Slider.Thumb aria-label="Volume" /></Slider.Root>
      <input type="password" name="pin" /> <input name="trap" hidden />
    </>;
    const state = { schema: { type: 'object' }, fields: { get: () => ({}), set() {} } };
    const Form = ({ name, ...options }) => <form {...useFormTool({ name, description: 'Saves.', ...options })}>{fields}</form>;
    createRoot(document.getElementById('root')).render(<><Form name="note" /><Form name="state" {...state} /></>);`;
  const tools = await watchOn('shim', page, await serveReactApp(source));
  await expect.poll(() => tools.advice().then(brief)).toEqual(['unreachable-control note ×3']);
  expect((await tools.advice())[0].message).toContain('"News", "Meal", "Volume"');
});

test('the command checks a page that has only a form', async ({ browser, serveSite }) => {
  const origin = await serveSite({ '/': pageWith('', form('greet')) });
  const { code, stdout } = await checkIn(browser, [origin, '--headless', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ counts: { registrations: 0 }, tools: [{ name: 'greet' }], problems: [] });
  expect(code).toBe(0);
});
