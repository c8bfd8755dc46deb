// Small pieces that several panels and views share.
/** @import { CartView, Log } from '../../meter/log.js' */
/** @import { ParamChanges } from '../url.js' */
import { useSyncExternalStore } from 'react';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from '../text.js';
import { hrefWith, navigate, useSearch } from '../url.js';

/** Renders again when the selected value changes. @template Value @param {Log} log @param {(log: Log) => Value} select */
export const useLog = (log, select) => useSyncExternalStore(log.subscribe, () => select(log));

/** Text in which `backticks` mark code. @param {string} source */
export const withCode = (source) =>
  source.split('`').map((part, index) => (index % 2 ? html`<code key=${index}>${part}</code>` : part));

/** A view's own styles. React waits for them before it shows the view. @param {{ url: URL }} props */
export const Stylesheet = ({ url }) => html`<link rel="stylesheet" precedence="view" href=${url.href} />`;

/** A link within the lab, which leaves the run going. @param {{ to: ParamChanges } & import('react').ComponentProps<'a'>} props */
export function Link({ to, onClick, ...rest }) {
  useSearch();
  /** @param {import('react').MouseEvent<HTMLAnchorElement>} event */
  function follow(event) {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
    onClick?.(event);
  }
  return html`<a href=${hrefWith(to)} onClick=${follow} ...${rest} />`;
}

/** @param {{ answer: CartView, screen: CartView }} props */
export function AnswerBesideScreen({ answer, screen }) {
  const t = useText(text);
  return html`<dl className="versus">
    <div><dt>${t.agentSaw}</dt><dd>${t.cart(answer)}</dd></div>
    <div><dt>${t.screenShowed}</dt><dd>${t.cart(screen)}</dd></div>
  </dl>`;
}
