// Small pieces that every page here shares.
import { html } from './html.js';

/**
 * `action` names the button in every language. An unavailable button keeps the keyboard's focus, which `disabled`
 * drops.
 * @param {{ action: string, unavailable?: boolean } & import('react').ComponentProps<'button'>} props
 */
export function Button({ action, unavailable = false, onClick, ...rest }) {
  return html`<button
    type="button"
    data-action=${action}
    aria-disabled=${unavailable || undefined}
    onClick=${unavailable ? undefined : onClick}
    ...${rest}
  />`;
}

/**
 * The first click of a double-click can put another control under the pointer, as when Remove makes the next row move
 * up. Nobody aimed at that control, so the second click is dropped.
 */
export function ignoreStrayDoubleClicks() {
  /** @type {{ control?: Element | null, action?: string | null }} */
  let aimedAt = {};

  /** @param {MouseEvent} event */
  function check(event) {
    const control = event.target instanceof Element ? event.target.closest('button, a, summary') : null;
    const action = control?.getAttribute('data-action');
    if (event.detail === 1) aimedAt = { control, action };
    if (event.detail < 2 || !control || (control === aimedAt.control && action === aimedAt.action)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', check, { capture: true });
}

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
