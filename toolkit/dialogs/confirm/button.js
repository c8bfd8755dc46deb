// A prompt stops its clicks at the window, before React can see them, so its buttons can't use `onClick`.
import { html } from '../../../common/ui/html.js';

/** @type {WeakMap<Element, (click: MouseEvent) => void>} */
const handlers = new WeakMap();

/** @param {{ onPress: (click: MouseEvent) => void }} props Any others become the button's attributes. */
export function Button({ onPress, ...attributes }) {
  const register = (/** @type {Element | null} */ button) => void (button && handlers.set(button, onPress));
  return html`<button ref=${register} type="button" ...${attributes} />`;
}

/**
 * Passes a click to the `Button` that it hit, if any.
 * @param {MouseEvent} click
 */
export function pressButton(click) {
  const button = click.target instanceof Element && click.target.closest('button');
  if (button) handlers.get(button)?.(click);
}
