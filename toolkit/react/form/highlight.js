import { builtIn, markActive } from '../../../forms/dom.js';

/** It is in a layer, so that any rule of the app's own wins. */
const DEFAULT_STYLE = '@layer { [data-tool-form-active] { outline: 2px dashed; outline-offset: 4px; } }';

/** @type {WeakSet<Node>} */
const styledRoots = new WeakSet();

/**
 * Shows that an agent has filled the form in.
 * @param {HTMLFormElement} form
 * @param {Element | undefined} button
 * @returns {() => void} Stops showing it.
 */
export function highlight(form, button) {
  const root = builtIn(form).getRootNode();
  // A constructed style sheet passes a content security policy that would block a `<style>`. jsdom has none.
  if ('adoptedStyleSheets' in root && Array.isArray(root.adoptedStyleSheets) && !styledRoots.has(root)) {
    const { CSSStyleSheet } = builtIn(form).ownerDocument.defaultView ?? globalThis;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(DEFAULT_STYLE);
    root.adoptedStyleSheets.push(sheet);
    styledRoots.add(root);
  }
  return markActive(form, button);
}
