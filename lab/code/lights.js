// Works out which lines of the hook did something in the latest step.
/** @import { Effect } from '../effects.js' */
/** @import { HookLine } from './hook-source.js' */
import { CART_TOOLS } from '../cart-view.js';

/**
 * The lines that can have each effect. If a line had several, the first is named.
 * @type {[Effect['kind'], RegExp][]}
 */
const LINES_THAT = [
  ['stale', /^ {2}}, \[/],
  ['unhandled', /\.catch\(/],
  ['register', /\.registerTool\(|useRegisterTool\(/],
  ['abort', /controller\.abort\(\)|useRegisterTool\(/],
];

/**
 * @param {HookLine} line
 * @param {readonly Effect[]} effects
 */
export function lightOf({ text, isShared }, effects) {
  for (const [kind, pattern] of LINES_THAT) {
    if (!pattern.test(text)) continue;
    const caused = effects.filter((effect) => effect.kind === kind && (isShared || CART_TOOLS.includes(effect.tool)));
    if (caused[0]) return { kind, id: caused[0].index, count: caused.length };
  }
  return undefined;
}
