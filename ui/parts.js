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
