/** @import { ComponentProps, MouseEvent } from 'react' */
/** @import { ParamChanges } from '../url.js' */
import { flushSync } from 'react-dom';
import { html } from '../../common/ui/html.js';
import { hrefWith, navigate, useSearch } from '../url.js';

/** Moves the focus to the heading of the view that is open, or to the view itself while it is still loading. */
function focusView() {
  const view = document.querySelector('.view:not([hidden])');
  const target = view?.querySelector('h2') ?? view ?? document.querySelector('main');
  if (!(target instanceof HTMLElement)) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  (view ?? target).scrollIntoView({ block: view && view.getBoundingClientRect().top < 0 ? 'start' : 'nearest' });
}

/**
 * A link to another view of the lab. It doesn't reload the page, so the run continues.
 * @param {{ to: ParamChanges } & ComponentProps<'a'>} props
 */
export function Link({ to, ...rest }) {
  useSearch();
  /** @param {MouseEvent<HTMLAnchorElement>} event */
  function follow(event) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const isInMenu = event.currentTarget.closest('nav') !== null;
    flushSync(() => navigate(to));
    // A link in a menu keeps the focus. Any other link may have just been removed, so the focus moves to the view.
    if (!isInMenu) focusView();
  }
  return html`<a href=${hrefWith(to)} onClick=${follow} ...${rest} />`;
}
