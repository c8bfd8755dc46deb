import { isSecretName } from '../../../common/secret-field.js';
import { keepsValue } from '../../../toolkit/forms/values.js';
import { expect, test } from '../../support/fixtures.ts';

test('formatting keeps a value', () => {
  const pairs = [
    ['12.5', '12.50'],
    ['12.50', '12,5'],
    ['1234.5', '$1,234.50'],
    ['1234.5', '1.234,50 €'],
    ['1250', '1,250'],
    [100, '100.00'],
    ['-5', '-$5.00'],
    ['5', '05'],
    ['15', '15 %'],
    ['0', '0.00'],
    ['5551234567', '(555) 123-4567'],
    ['5551234567', '555.123.4567'],
    ['4242424242424242', '4242 4242 4242 4242'],
    ['sw1a1aa', 'SW1A 1AA'],
    ['1230', '12:30'],
    [' Ada ', 'Ada'],
    [null, ''],
    [
      { day: new Date(0), tags: ['a'] },
      { day: new Date(0), tags: ['A'] },
    ],
  ];
  expect(pairs.filter(([asked, held]) => !keepsValue(asked, held))).toEqual([]);
});

test('any other change loses it', () => {
  const pairs = [
    ['12.50', '1250'],
    ['12,50', '1250'],
    ['1250', '12.50'],
    ['50', '10'],
    ['100', '1'],
    ['-5', '5'],
    ['1.250', '1,250'],
    ['12.567', '12.57'],
    ['01234', '1234'],
    ['12.50', '12-50'],
    ['9007199254740993', '9007199254740992'],
    ['2027-01-05', '20/27/0105'],
    ['Ada', ''],
    ['Lovelace', 'Lovel'],
    ['a.b@c.d', 'ab@c.d'],
    ['José', 'Jos'],
    ['0', ''],
    [false, ''],
    [true, false],
    [['a', 'b'], ['a']],
    [new Date(0), new Date(1)],
  ];
  expect(pairs.filter(([asked, held]) => keepsValue(asked, held))).toEqual([]);
});

test('a name is secret if it ends in a secret word', () => {
  const secret = [
    'password',
    'confirmPassword',
    'user[password_confirmation]',
    'PASSWORD2',
    'card.cvv',
    'cardNumber',
    'otp',
  ];
  expect([...secret, 'passwordHint', 'passport', 'passenger', 'hotpot', ''].filter(isSecretName)).toEqual(secret);
});
