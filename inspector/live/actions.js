const LABEL_LENGTH = 40;

/** The element that holds the inspector's panel. */
export const PANEL_TAG = 'webmcp-lab-inspector';

/** @param {EventTarget | undefined} target */
function labelOf(target) {
  if (!(target instanceof Element)) return 'the page';
  const control = target.closest('button, a, summary, [role]');
  const label = 'labels' in target && target.labels instanceof NodeList ? target.labels[0] : undefined;
  const text = (control ?? target).ariaLabel || label?.textContent || control?.textContent;
  return text?.trim().slice(0, LABEL_LENGTH) || `<${target.localName}>`;
}

/**
 * Reports what the user does. The timeline shows each action as the cause of the events that follow it.
 * @param {(action: string) => void} onAction
 * @param {AbortSignal} [signal] Stops the reports.
 */
export function followActions(onAction, signal) {
  if (window === top && location.protocol !== 'about:') onAction(`Load ${location.pathname}`);
  for (const [type, verb] of Object.entries({ click: 'Click', input: 'Edit' })) {
    /** @param {Event} event */
    function report(event) {
      const isInPanel = event.target instanceof Element && event.target.localName === PANEL_TAG;
      if (!isInPanel) onAction(`${verb} ${labelOf(event.composedPath()[0])}`);
    }
    addEventListener(type, report, { capture: true, signal });
  }
}
