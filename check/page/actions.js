const LABEL_LENGTH = 40;

/** @param {EventTarget | undefined} target */
function labelOf(target) {
  if (!(target instanceof Element)) return 'the page';
  const control = target.closest('button, a, summary, [role]');
  const text = (control ?? target).ariaLabel || Object(target).labels?.[0]?.textContent || control?.textContent;
  return text?.trim().slice(0, LABEL_LENGTH) || `<${target.localName}>`;
}

/** Names what the user does, which the timeline shows as the cause of what follows. @param {(action: string) => void} note */
export function followActions(note) {
  if (location.protocol !== 'about:') note(`Load ${location.pathname}`);
  addEventListener('click', (event) => note(`Click ${labelOf(event.composedPath()[0])}`), true);
  addEventListener('input', (event) => note(`Edit ${labelOf(event.composedPath()[0])}`), true);
}
