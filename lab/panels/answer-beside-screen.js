/** @import { CartView } from '../cart-view.js' */
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from '../text.js';

/** @param {{ answer: CartView, screen: CartView }} props */
export function AnswerBesideScreen({ answer, screen }) {
  const t = useText(text);
  return html`<dl className="versus">
    <div><dt>${t.agentSaw}</dt><dd>${t.cart(answer)}</dd></div>
    <div><dt>${t.screenShowed}</dt><dd>${t.cart(screen)}</dd></div>
  </dl>`;
}
