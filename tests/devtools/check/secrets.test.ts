import { readFileSync, statSync } from 'node:fs';
import { redactProse, redactUrls, shapeOf } from '../../../devtools/check/page/redact.js';
import { parseRun } from '../../../devtools/meter/run-format.js';
import { expect } from '../../support/fixtures.ts';
import { checkIn, clicks, scriptWith, writeInput } from '../../support/watch/command.ts';
import { pageWith, redirectTo, test } from '../../support/watch/site.ts';

test('a shape has the keys, the types and the lengths', () => {
  const shapes = ['{"seat":"12A","bags":[2,null],"ana@example.com":true}', 'Saved', '7', 'x'.repeat(4001)].map(shapeOf);
  expect(shapes).toEqual([
    '{"seat":"<text of 3>","bags":["<number>",null],"<key 3>":"<boolean>"}',
    '<text of 5>',
    '"<number>"',
    '<text of over 4000>',
  ]);
});

test('a URL keeps its path and its names, and a message stays readable', () => {
  expect(redactUrls('At http://ana:pw@localhost:3000/reset/0123456789abcdef?a=1&b#/cart?token=x, it failed.')).toBe(
    'At http://localhost:3000/reset/…?a=…&b#/cart?token=…, it failed.',
  );
  expect(
    redactProse('No seat for Ana Lima (ana@example.com) on 4242 4242 with sk_live_abc, 2 left', ['Ana Lima']),
  ).toBe('No seat for … (…) on … … with …, 2 left');
});

const SECRETS = ['hunter', '4242424242424242', '918273'];
const VALUES = ['from-the-url', 'from-the-input', 'from-the-result', 'from-the-person'];

const PAGE = pageWith(
  `offer('sign_in', { execute: () => ({ apiKey: 'from-the-result', seen: document.querySelector('#code').value }) });
   offer('fails', { execute({ who, cardNumber }) { throw new Error('No ' + who + ' with ' + cardNumber); } });
   oninput = ({ target }) => { document.querySelector('button').textContent = 'Send ' + target.value; };`,
  '<input id="code" autocomplete="one-time-code"> <label>Note <textarea></textarea></label> <button>Send</button>',
);
const SCRIPT = `
  for (const [field, text] of [['#code', '918273'], ['textarea', 'from-the-person']]) {
    await page.evaluate((field) => document.querySelector(field).focus(), field);
    await page.keyboard.insertText(text);
    ${clicks(1)}
  }
  await tools.call('sign_in', { who: 'from-the-input', password: 'hunter' });
  await tools.call('fails', { who: 'from-the-input', cardNumber: '4242424242424242' }).catch(() => {});`;

for (const flags of [[], ['--json'], ['--record-values']]) {
  const kept = flags.includes('--record-values') ? VALUES : [];
  test(`check ${flags} keeps ${kept.length ? 'the' : 'no'} values, and no secret`, async ({ browser, serveSite }) => {
    const origin = await serveSite({ '/': redirectTo('/app?again=from-the-url'), '/app': PAGE });
    const out = writeInput('run.json', '', 0o644);
    const args = [`${origin}/?token=from-the-url`, '--headless', '--script', scriptWith(SCRIPT), '--out', out];
    const { code, stdout, stderr } = await checkIn(browser, [...args, ...flags]);
    const run = readFileSync(out, 'utf8');
    expect([code, stdout]).toEqual([1, expect.stringContaining('Error: No ')]);
    expect([...SECRETS, ...VALUES].filter((value) => (run + stdout + stderr).includes(value))).toEqual(kept);
    expect(parseRun(run).events.find(({ type }) => type === 'call').input).toContain('"who":');
    if (process.platform !== 'win32') expect(statSync(out).mode & 0o777).toBe(0o600);
  });
}
