import { isSecretName } from '../../../common/secret-field.js';
import { holdsValue } from '../../../toolkit/forms/values.js';
import { expect, test } from '../../support/fixtures.ts';

test('a state holds a value only as the very same text', () => {
  const same = [
    [5, '5'],
    [null, ''],
    [undefined, null],
    [
      { day: new Date(0), tags: ['a'] },
      { day: new Date(0), tags: ['a'] },
    ],
  ];
  const different = [
    ['1/2', '12'],
    ['€100', '$100'],
    ['Ab3X', 'ab3x'],
    ['one\ntwo', 'onetwo'],
    [' Ada ', 'Ada'],
    ['12.5', '12.50'],
    ['01234', 1234],
    ['5551234567', '(555) 123-4567'],
    ['9007199254740993', 9007199254740992],
    ['0', ''],
    [false, ''],
    [true, false],
    [['a', 'b'], ['a']],
    [{ tags: ['a'] }, { tags: ['A'] }],
    [new Date(0), new Date(1)],
  ];
  expect([...same, ...different].filter(([asked, held]) => holdsValue(asked, held))).toEqual(same);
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
