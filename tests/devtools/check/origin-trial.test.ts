// Chromium judges real tokens here. They are signed with a key of the test's, which a flag tells it to trust.
import { generateKeyPairSync, sign } from 'node:crypto';
import { expect } from '@playwright/test';
import { followOriginTrial } from '../../../devtools/check/origin-trial.ts';
import { launchOptions } from '../../../scripts/launch.ts';
import { checkIn } from '../../support/watch/command.ts';
import { pageWith, test } from '../../support/watch/site.ts';

const { publicKey, privateKey } = generateKeyPairSync('ed25519');
const TRUST_KEY = `--origin-trial-public-key=${publicKey.export({ type: 'spki', format: 'der' }).subarray(-32).toString('base64')}`;
const [PAST, FUTURE] = [Date.UTC(2020, 0, 2) / 1000, 2 ** 31 - 1];

/** A token is its version, a signature, the payload's length and the payload. */
function tokenFor(origin, expiry, feature = 'WebMCP') {
  const payload = Buffer.from(JSON.stringify({ origin, feature, expiry }));
  const [version, length] = [Buffer.of(3), Buffer.alloc(4)];
  length.writeUInt32BE(payload.length);
  const signature = sign(null, Buffer.concat([version, length, payload]), privateKey);
  return Buffer.concat([version, signature, length, payload]).toString('base64');
}

test('a token that has expired or is for another origin gets advice, in a tag or a header', async ({
  playwright,
  serveSite,
}) => {
  const pages = {};
  const origin = await serveSite(pages);
  const OTHER = 'https://shop.example:443';
  const cases = [
    [[], []],
    [[tokenFor(origin, FUTURE)], []],
    [[tokenFor(origin, PAST)], ['expired on 2020-01-02']],
    [[tokenFor(OTHER, FUTURE)], ['is for https://shop.example']],
    [[tokenFor(OTHER, PAST)], ['expired on 2020-01-02']],
    [[tokenFor(OTHER, FUTURE), tokenFor(origin, PAST), tokenFor(origin, FUTURE)], []],
    [[tokenFor(origin, PAST, 'Frobulate'), 'nonsense'], []],
  ];
  const { executablePath, args } = launchOptions();
  const browser = await playwright.chromium.launch({ executablePath, args: [...args, TRUST_KEY] });
  const page = await browser.newPage();
  for (const [tokens, expected] of cases) {
    pages['/'] = tokens.map((token) => `<meta http-equiv="origin-trial" content="${token}">`).join('');
    const readAdvice = await followOriginTrial(page);
    await page.goto(origin);
    const messages = (await readAdvice()).map(({ message }) => message);
    expect(messages).toEqual(expected.map((words) => expect.stringContaining(words)));
  }

  const html = pageWith("offer('ping');");
  pages['/'] = (_, response) => response.setHeader('origin-trial', tokenFor(origin, PAST)).end(html);
  const { code, stdout } = await checkIn(browser, [origin, '--headless', '--strict', '--json']);
  expect([code, JSON.parse(stdout).advice]).toMatchObject([1, [{ kind: 'origin-trial', place: origin }]]);
  await browser.close();
});
