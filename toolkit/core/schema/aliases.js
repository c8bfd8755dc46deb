// The names under which agents see the properties whose own names a model's provider would refuse.
/** @import { JsonSchema } from './types.ts' */
import { fieldNamesOf } from './parts.js';

const PORTABLE_NAME = /^[\w.-]{1,64}$/;
/** Words that only brackets or spaces keep apart, as in `user[email]`. They lose no meaning when `_` joins them. */
const ONLY_WORDS = /^[\w.-][\w.[\] -]{0,63}$/;

/** @param {string} name */
const joinWords = (name) => name.match(/[\w.-]+/g)?.join('_') ?? 'field';

/**
 * An alias that stands for this name and no other, such as `price__d278c1a2` for `price<`. The checksum is FNV-1a.
 * @param {string} name
 */
export function withChecksum(name) {
  let sum = 0x811c9dc5;
  for (const unit of name.split('')) sum = Math.imul(sum ^ unit.charCodeAt(0), 0x1000193);
  return `${joinWords(name).slice(0, 54)}__${(sum >>> 0).toString(16).padStart(8, '0')}`;
}

/**
 * Maps each property name that providers refuse, such as `user[email]`, to the name that agents see: `user_email`.
 * An agent may call with an alias from an older list, so no alias may pass to another field when its own is removed.
 * Names that would share an alias therefore all get a checksum, and none of them keeps the short one.
 * @param {JsonSchema} schema
 */
export function aliasesOf(schema) {
  const names = fieldNamesOf(schema);
  const joined = [...names].map(joinWords);
  /** @type {Map<string, string>} */
  const aliases = new Map();
  for (const name of names) {
    if (PORTABLE_NAME.test(name)) continue;
    const short = joinWords(name);
    let alias = ONLY_WORDS.test(name) && joined.indexOf(short) === joined.lastIndexOf(short) ? short : name;
    while (names.has(alias)) alias = withChecksum(alias);
    aliases.set(name, alias);
  }
  return aliases;
}
