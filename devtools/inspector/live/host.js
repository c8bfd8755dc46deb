// The element that holds the panel, and keeps its styles and events apart from the app's.
import { shieldFromModals } from '../../../common/modal-shield.js';
import base from '../../../common/ui/base.css';
import instruments from '../inspector.css';
import timeline from '../timeline/timeline.css';
import { PANEL_TAG } from '../watcher/actions.js';
import panel from './panel.css';

/** The lab's root font size. The app's may be anything, so `rem` can't be used in its page. */
const REM_PX = 14;

function createStyleSheet() {
  const sheet = new CSSStyleSheet();
  const css = [base, instruments, timeline, panel].join('\n');
  sheet.replaceSync(css.replaceAll(':root', '.inspector').replace(/([\d.]+)rem\b/g, (_, rem) => `${rem * REM_PX}px`));
  return sheet;
}

/**
 * Gives the panel a copy of an event that was stopped at the window. The copy doesn't leave the shadow root. It is a
 * plain `Event`, which has no default action, because the original still types its letter or presses its button.
 * @param {Event} event
 */
function repeatInside(event) {
  const copy = new Event(event.type, { bubbles: event.bubbles, cancelable: event.cancelable });
  for (const key in event) {
    const value = Reflect.get(event, key);
    if (!(key in copy) && typeof value !== 'function') Reflect.set(copy, key, value);
  }
  if (event.composedPath()[0]?.dispatchEvent(copy) === false) event.preventDefault();
}

/**
 * Returns a shadow root that stays at the end of the body until `signal` aborts.
 * @param {AbortSignal} signal
 */
export function createHost(signal) {
  const host = document.createElement(PANEL_TAG);
  const shadow = host.attachShadow({ mode: 'open' });
  // Unlike a <style> element, an adopted sheet is allowed under a strict Content-Security-Policy.
  shadow.adoptedStyleSheets = [createStyleSheet()];
  // The app would take the panel's input for its own shortcuts, or for a click outside its dialog.
  // A focus trap must not hear the focus leave for the panel either, or it would take it back.
  shieldFromModals(host, {
    claims: (event) =>
      event.target === host || (/^(blur|focusout)$/.test(event.type) && Reflect.get(event, 'relatedTarget') === host),
    onEvent: (event) => shadow.contains(/** @type {Node} */ (event.composedPath()[0])) && repeatInside(event),
    signal,
  });
  host.addEventListener('input', (event) => event.stopPropagation());

  // An app that renders the whole document may empty or replace the body.
  const observer = new MutationObserver(attach);
  function attach() {
    if (host.isConnected || !document.body) return;
    document.body.append(host);
    for (const node of [document, document.documentElement, document.body]) observer.observe(node, { childList: true });
  }
  if (document.readyState === 'loading') document.addEventListener('readystatechange', attach, { signal });
  else attach();

  signal.addEventListener('abort', () => {
    observer.disconnect();
    host.remove();
  });
  return shadow;
}
