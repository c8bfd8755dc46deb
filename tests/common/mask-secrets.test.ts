import { maskAddress, maskSecrets } from '../../common/mask-secrets.js';
import { isSecretName, SECRET_MASK } from '../../common/secret-field.js';
import { expect, test } from '../support/fixtures.ts';

const isMasked = (name) => maskSecrets({ [name]: 'text' })[name] === SECRET_MASK;
const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

function spellingsOf(name) {
  const words = name.split(' ');
  const pascal = words.map(capitalize).join('');
  const joined = ['_', '-', '.', ' ', ''].map((separator) => words.join(separator));
  return [pascal, words[0] + pascal.slice(words[0].length), ...joined, ...joined.map((text) => text.toUpperCase())];
}

test('a secret is masked however its name is spelled', () => {
  const names =
    `password, new password, password confirmation, db pass, pass, card number, card no, cc num, credit card,
    cvv, cvv 2, security code, api key, stripe api key, api keys, api key value, private key, secret access key, pin,
    pin code, new pin, card pin, totp, totp code, otp, mfa code, 2fa code, recovery codes, seed phrase, token,
    access token, csrf token, github token, client secret, credentials, authorization, ssn`.split(/,\s+/);
  const others = ['APIKey', 'openAIAPIKey', 'X-API-Key', 'userPIN', 'PINCode', 'user[pin]', '_csrf'];
  expect([...names.flatMap(spellingsOf), ...others].filter((name) => !isMasked(name))).toEqual([]);
});

test('what a person needs for the decision stays in view', () => {
  const names =
    `shipping, pinned, spin, opinion, max tokens, tokens, token count, token id, author, keyword, key, sort key,
    public key, api key name, secretary, secret name, password hint, passport, passenger, boarding pass, bypass, hotpot,
    card, card id, card title, cc, number, code, zip code, promo code, account number, iban`.split(/,\s+/);
  expect([...names.flatMap(spellingsOf), 'fromToken', 'map_pin', ''].filter(isMasked)).toEqual([]);
});

test('text and numbers are masked at any depth, in a copy', () => {
  const values = {
    users: [{ name: 'Ada', pin: 1234 }],
    credentials: { user: 'ada', keys: ['a', ['b']], remember: true },
    cards: [{ number: '4242', brand: 'Visa' }],
    seat: { number: 12 },
  };
  const before = structuredClone(values);
  expect(maskSecrets(values)).toEqual({
    users: [{ name: 'Ada', pin: SECRET_MASK }],
    credentials: { user: SECRET_MASK, keys: [SECRET_MASK, [SECRET_MASK]], remember: true },
    cards: [{ number: SECRET_MASK, brand: 'Visa' }],
    seat: { number: 12 },
  });
  expect(values).toEqual(before);
});

test('a boolean, null and an empty text stay, and so does a key named __proto__', () => {
  const json = '{"pin":true,"totp":false,"password":"","cvv":null,"__proto__":{"a":1}}';
  expect(JSON.stringify(maskSecrets(JSON.parse(json)))).toBe(json);
});

test('the further names do not change which fields a form offers', () => {
  expect(['api_key', 'pin', 'totp', 'cardNo'].filter(isSecretName)).toEqual([]);
});

test('an address loses its password and its secret parameters, and keeps the rest', () => {
  const masked = {
    'https://ada:p@ss@a.test:8443/in?page=2': 'https://ada:*@a.test:8443/in?page=2',
    '/reset?token=a.b-c&user=ada;api_key=1': '/reset?token=*&user=ada;api_key=*',
    '/back?code=4%2F0&tab=a#access_token=b&expires_in=60': '/back?code=*&tab=a#access_token=*&expires_in=60',
    '/file?X-Amz-Signature=f00&PHPSESSID=1&user%5Bpassword%5D=x':
      '/file?X-Amz-Signature=*&PHPSESSID=*&user%5Bpassword%5D=*',
    '/in?next=%2Freset%3Ftoken%3Da&from=%2Fcart%3Fpage%3D2': '/in?next=*&from=%2Fcart%3Fpage%3D2',
    '/#/reset?token=a': '/#/reset?token=*',
    'https://a.test:8443/@ada?zip_code=1&q=100%&token=': 'https://a.test:8443/@ada?zip_code=1&q=100%&token=',
    [`/${'?a='.repeat(20_000)}`]: '/?a=*',
    '/p?db=postgres%3A%2F%2Fadmin%3A2024%23Winter%40db': '/p?db=*',
    'http://localhost:3000/@ada': 'http://localhost:3000/@ada',
  };
  expect(Object.keys(masked).map((address) => maskAddress(address).replaceAll(SECRET_MASK, '*'))).toEqual(
    Object.values(masked),
  );
});
