// Names what the user does. The timeline shows each action as the cause of the events that follow it.
import { describeWithoutSecrets } from '../../meter/calls.js';

const LABEL_LENGTH = 40;
const CONTROL_ROLES = ['button', 'link', 'tab', 'option', 'checkbox', 'radio', 'switch', 'menuitem'];
const CONTROLS = `button, a, summary, ${CONTROL_ROLES.map((role) => `[role=${role}]`)}`;

/** The element that holds the inspector's panel. */
export const PANEL_TAG = 'webmcp-lab-inspector';

/**
 * A node's text, without what was typed or chosen in the fields inside it.
 * @param {Node | null | undefined} node
 * @returns {string}
 */
function fixedTextOf(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  return node.matches('textarea, select, style, :read-write') ? '' : [...node.childNodes].map(fixedTextOf).join('');
}

/** @param {Element} target */
function labelOf(target) {
  const control = target.closest(CONTROLS);
  const label = 'labels' in target && target.labels instanceof NodeList ? target.labels[0] : undefined;
  return ((control ?? target).ariaLabel || fixedTextOf(label) || fixedTextOf(control)).trim();
}

/**
 * @param {(action: string) => void} onAction
 * @param {(label: string) => string} redact
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followActions(onAction, redact, signal) {
  /** @param {EventTarget | undefined} target */
  function nameOf(target) {
    if (!(target instanceof Element)) return 'the page';
    return redact(describeWithoutSecrets(labelOf(target))).slice(0, LABEL_LENGTH) || `<${target.localName}>`;
  }

  if (window === top && location.protocol !== 'about:') {
    onAction(`Load ${location.pathname.split('/').map(redact).join('/')}`);
  }
  for (const [type, verb] of Object.entries({ click: 'Click', input: 'Edit' })) {
    /** @param {Event} event */
    function report(event) {
      const isInPanel = event.target instanceof Element && event.target.localName === PANEL_TAG;
      if (!isInPanel) onAction(`${verb} ${nameOf(event.composedPath()[0])}`);
    }
    addEventListener(type, report, { capture: true, signal });
  }
}
