// Finds the characters that a person can't see, or that reorder the text around them, so that a prompt can show them.

/** Control and format characters, fillers, half a surrogate pair, and blanks that don't look like a space. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u200a\u2800\ufffc]/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
const DIRECTION_MARK = /[\u061c\u200e\u200f]/u;

/** The flags of England, Scotland and Wales spell their region in invisible tag characters. */
const FLAGS = ['gbeng', 'gbsct', 'gbwls'].map(
  (region) => `🏴${String.fromCodePoint(...[...region].map((letter) => 0xe0000 + letter.charCodeAt(0)), 0xe007f)}`,
);

/** Where such characters are part of ordinary writing. */
const ORDINARY = [
  /[\t\n]|\r\n/u,
  // The signs that Arabic and Syriac put before a number are format characters, but they are drawn.
  /[\u0600-\u0605\u06dd\u070f\u08e2]/u,
  // Persian and the scripts of South Asia join and separate letters with these.
  /(?<=[\p{L}\p{M}])(?<=[\u0600-\u0dff\u1000-\u109f\u1780-\u17ff])[\u200c\u200d]/u,
  // A selector chooses the form of an emoji, a keycap, or a Chinese or Mongolian character.
  /(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f(?=\u20e3)/u,
  /(?<=\p{sc=Han})\p{Variation_Selector}|(?<=[\u1820-\u18aa])[\u180b-\u180f]/u,
  // A joiner makes one emoji of several.
  /(?<=\p{Extended_Pictographic}(?:\ufe0f|\p{Emoji_Modifier})?)\u200d(?=\p{Extended_Pictographic})/u,
].map(({ source }) => source);

/** @param {string} ordinaryMark The pattern of a direction mark that is left alone. */
const searchFor = (ordinaryMark) =>
  new RegExp(`${[...FLAGS, ...ORDINARY, ordinaryMark].join('|')}|(${INVISIBLE.source})`, 'gu');

// Right-to-left text needs single direction marks around its numbers and punctuation. In other text, a mark is ordinary
// only straight after a right-to-left word.
const IN_RIGHT_TO_LEFT = searchFor(`(?<!${DIRECTION_MARK.source}{2})${DIRECTION_MARK.source}`);
const IN_LEFT_TO_RIGHT = searchFor(`(?<=${RIGHT_TO_LEFT.source})${DIRECTION_MARK.source}`);

/**
 * Splits a text at its invisible characters. The parts at odd indexes are their escapes, such as `\u{202e}`.
 * @param {string} text
 */
export function splitAtInvisible(text) {
  const firstLetter = /\p{L}/u.exec(text)?.[0] ?? '';
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(RIGHT_TO_LEFT.test(firstLetter) ? IN_RIGHT_TO_LEFT : IN_LEFT_TO_RIGHT)) {
    const [, invisible] = match;
    if (!invisible) continue;
    parts.push(text.slice(end, match.index), `\\u{${invisible.codePointAt(0)?.toString(16)}}`);
    end = match.index + invisible.length;
  }
  return [...parts, text.slice(end)];
}

/**
 * The text with an escape in place of each invisible character.
 * @param {string} text
 */
export const reveal = (text) => splitAtInvisible(text).join('');
