/** @import { ComponentProps, MouseEvent } from 'react' */
/** @import { ParamChanges } from '../url.js' */
import { html } from '../../ui/html.js';
import { hrefWith, navigate, useSearch } from '../url.js';

/**
 * A link to another view of the lab. It doesn't reload the page, so the run continues.
 * @param {{ to: ParamChanges } & ComponentProps<'a'>} props
 */
export function Link({ to, onClick, ...rest }) {
  useSearch();
  /** @param {MouseEvent<HTMLAnchorElement>} event */
  function follow(event) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
    onClick?.(event);
  }
  return html`<a href=${hrefWith(to)} onClick=${follow} ...${rest} />`;
}
