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
