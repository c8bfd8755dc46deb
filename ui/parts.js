// Small pieces that every page here shares.
import { html } from './html.js';

/**
 * Renders text, with each part between backticks as a `<code>` element.
 * @param {string} source
 */
export const withCode = (source) =>
  source.split('`').map((part, index) => (index % 2 ? html`<code key=${index}>${part}</code>` : part));

/**
 * A view's own styles. React waits for them before it shows the view.
 * @param {{ url: URL }} props
 */
export const Stylesheet = ({ url }) => html`<link rel="stylesheet" precedence="view" href=${url.href} />`;

/**
 * `Object.keys` for one of our own tables, with the keys' exact type in place of `string`.
 * @template {object} Table
 * @param {Table} table
 * @returns {(keyof Table & string)[]}
 */
export function keysOf(table) {
  const keys = [];
  for (const key in table) keys.push(key);
  return keys;
}
