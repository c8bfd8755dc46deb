import { html } from './html.js';

/**
 * `action` names the button in every language. An unavailable button keeps the keyboard's focus, which `disabled`
 * drops.
 * @param {{ action: string, unavailable?: boolean } & import('react').ComponentProps<'button'>} props
 */
export function Button({ action, unavailable = false, onClick, ...rest }) {
  return html`<button
    type="button"
    data-action=${action}
    aria-disabled=${unavailable || undefined}
    onClick=${unavailable ? undefined : onClick}
    ...${rest}
  />`;
}
