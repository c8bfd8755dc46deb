// The element that holds the panel, and keeps its styles and events apart from the app's.
import base from '../../../common/ui/base.css';
import instruments from '../inspector.css';
import timeline from '../timeline/timeline.css';
import { PANEL_TAG } from '../watcher/actions.js';
import panel from './panel.css';

/** The app would take these for its own shortcuts, or for a click outside its menu. */
const KEPT_INSIDE = [
  ...['keydown', 'keyup', 'keypress', 'focusin', 'input', 'submit'],
  ...['click', 'pointerdown', 'pointerup', 'mousedown', 'mouseup'],
];

/** The lab's root font size. The app's may be anything, so `rem` can't be used in its page. */
const REM_PX = 14;

function createStyleSheet() {
  const sheet = new CSSStyleSheet();
  const css = [base, instruments, timeline, panel].join('\n');
  sheet.replaceSync(css.replaceAll(':root', '.inspector').replace(/([\d.]+)rem\b/g, (_, rem) => `${rem * REM_PX}px`));
  return sheet;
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
  for (const type of KEPT_INSIDE) host.addEventListener(type, (event) => event.stopPropagation());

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
