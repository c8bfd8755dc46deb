import { reveal } from '../../../toolkit/dialogs/confirm/invisible.js';
import { expect, test } from '../../support/fixtures.ts';

test('an invisible or direction-changing character becomes its escape', () => {
  const codes = `0 8 d 1b 7f 85 ad 34f 61c 115f 17b4 180e 200a 200b 200c 200d 200e 200f 2028 2029 202a 202d 202e 2060
    2066 2069 206f 2800 3164 d800 fe00 fe0f feff ffa0 fff9 fffc 1d173 e0001 e0041 e0100`.split(/\s+/);
  const between = (code) => `a${String.fromCodePoint(Number.parseInt(code, 16))}1`;
  expect(codes.map(between).map(reveal)).toEqual(codes.map((code) => `a\\u{${code}}1`));
});

test('ordinary writing and emoji stay as they are', () => {
  const texts = [
    'Two\nlines,\r\n\tand a café at 10:00\u202fAM for 5\u00a0€',
    'می\u200cخواهم کتاب\u200cها را بخرم',
    'ادفع \u200f١٢٫٠٠\u00a0US$ في 31\u200f/12\u200f/2026',
    `לשלם ${new Intl.NumberFormat('he', { style: 'currency', currency: 'ILS' }).format(-12)} על C++\u200e`,
    'Write to שרה\u200e (3)',
    'ශ්\u200dරී ලංකා क्\u200dष 葛\u{e0100}',
    '👨‍👩‍👧‍👦 👩🏽‍💻 🏳️‍🌈 ❤️‍🔥 ⭐️ 1️⃣ 🇨🇴 🏴󠁧󠁢󠁳󠁣󠁴󠁿',
  ];
  expect(texts.map(reveal)).toEqual(texts);
});

test('ordinary writing is no cover for hidden text or an override', () => {
  expect(['🏴\u{e0068}\u{e007f}', '😀\ufe0f\ufe0f', 'می\u200c\u200c', 'שלום\u202e12', '1\ufe0f0'].map(reveal)).toEqual([
    '🏴\\u{e0068}\\u{e007f}',
    '😀\ufe0f\\u{fe0f}',
    'می\u200c\\u{200c}',
    'שלום\\u{202e}12',
    '1\\u{fe0f}0',
  ]);
});
