const LABEL_LENGTH = 40;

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
 */
export function followActions(onAction) {
  if (window === top && location.protocol !== 'about:') onAction(`Load ${location.pathname}`);
  addEventListener('click', (event) => onAction(`Click ${labelOf(event.composedPath()[0])}`), true);
  addEventListener('input', (event) => onAction(`Edit ${labelOf(event.composedPath()[0])}`), true);
}
