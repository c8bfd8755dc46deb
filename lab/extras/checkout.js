// The same payment written twice, for the lesson "What did you approve?".
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { ExtraProps } from './types.ts' */
import { useEffect, useEffectEvent, useState } from 'react';
import { cartOf, formatPrice, useTripStore } from '../../cart/store.js';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button } from '../../common/ui/parts.js';
import { useConfirmationQueue, useRegisterTool, WebMCPProvider } from '../../toolkit/index.js';
import { useWebMCPTool } from '../../use-webmcp-tool.js';
import { useAudit } from './audit.js';
import { text } from './text.js';

/** @typedef {{ id: unknown, sum: string, approve(): void, deny(): void }} Question */
/** @typedef {(sum: string) => string} Charge */

const DESCRIPTION = 'Pays for the cart, once the traveller has approved.';
const DECLINED = { isError: true, content: [{ type: 'text', text: 'The traveller declined.' }] };

const subtotal = () => formatPrice(cartOf(useTripStore.getState()).subtotal);

/** Returns the open question, and a function that asks one and resolves with the answer. */
function useQuestion() {
  const [question, setQuestion] = useState(/** @type {Question | null} */ (null));
  /** @param {string} sum */
  function askToPay(sum) {
    const { promise, resolve } = Promise.withResolvers();
    question?.deny();
    setQuestion({ id: promise, sum, approve: () => resolve(true), deny: () => resolve(false) });
    return promise;
  }
  return { question, askToPay };
}

/** @param {Charge} charge */
function usePlainPayment(charge) {
  const { question, askToPay } = useQuestion();
  useWebMCPTool({
    name: 'pay_with_own_prompt',
    description: DESCRIPTION,
    async execute() {
      if (!(await askToPay(subtotal()))) return DECLINED;
      return charge(subtotal());
    },
  });
  return question;
}

/** @param {Charge} charge */
function useToolkitPayment(charge) {
  useRegisterTool({
    name: 'pay_with_toolkit',
    description: DESCRIPTION,
    mutation: true,
    confirmationSummary: () => subtotal(),
    handler: () => charge(subtotal()),
  });
  const { pendingConfirmation: asked, approve, deny } = useConfirmationQueue();
  return asked && { id: asked.callId, sum: asked.summary, approve, deny };
}

/**
 * Shows a payment's prompt, and what was approved and charged. The prompt isn't modal, so the cart can still be used.
 * @param {{ log: Log, tool: string, name: 'plain' | 'toolkit', usePayment: (charge: Charge) => Question | null }} props
 */
function Payment({ log, tool, name, usePayment }) {
  const t = useText(text);
  const cartNow = useTripStore(subtotal);
  const [charged, setCharged] = useState('$0');
  const [answers, setAnswers] = useState(/** @type {{ id: unknown, sum: string, isYes: boolean }[]} */ ([]));
  const question = usePayment((sum) => {
    setCharged(sum);
    return `Charged ${sum}.`;
  });
  const isOpen = question && !answers.some(({ id }) => id === question.id);
  // A prompt that leaves the page counts as denied, or its agent would be left waiting.
  const denyOpen = useEffectEvent(() => question?.deny());
  useEffect(() => () => denyOpen(), []);

  const approved = answers.findLast(({ isYes }) => isYes)?.sum ?? '–';
  useAudit(log, tool, () => ({ kind: 'wrongCharge', expected: approved, actual: charged }));

  /** @param {boolean} isYes */
  function answer(isYes) {
    if (!question) return;
    setAnswers([...answers, { id: question.id, sum: question.sum, isYes }]);
    if (isYes) question.approve();
    else question.deny();
  }
  // A scenario skips its step for a prompt that the learner has already answered.
  const done = answers.map(({ sum }) => `approve:${sum} deny:${sum}`).join(' ');

  return html`<section className="card checkout" aria-labelledby="checkout-title" data-extra="" data-done=${done}>
    <h2 id="checkout-title">${t.checkout[name]}</h2>
    <div aria-live="assertive">
      ${
        isOpen &&
        html`<div className="notice" data-prompt="">
          <b>${(answers.at(-1)?.isYes && charged === '$0' ? t.askAgain : t.ask)(question.sum)}</b>
          <div className="row">
            <${Button} action="approve:${question.sum}" className="primary" onClick=${() => answer(true)}>${t.approve}<//>
            <${Button} action="deny:${question.sum}" onClick=${() => answer(false)}>${t.deny}<//>
          </div>
        </div>`
      }
    </div>
    <dl className="figures">
      <dt>${t.cartNow}</dt><dd>${cartNow}</dd>
      <dt>${t.shown.approved}</dt><dd data-shown="approved">${approved}</dd>
      <dt>${t.shown.charged}</dt><dd data-shown="charged">${charged}</dd>
    </dl>
  </section>`;
}

/** @param {ExtraProps} props */
export function PlainCheckout({ log }) {
  return html`<${Payment} log=${log} tool="pay_with_own_prompt" name="plain" usePayment=${usePlainPayment} />`;
}

/** @param {ExtraProps} props */
export function ToolkitCheckout({ log, modelContext }) {
  return html`<${WebMCPProvider} modelContext=${modelContext}>
    <${Payment} log=${log} tool="pay_with_toolkit" name="toolkit" usePayment=${useToolkitPayment} />
  <//>`;
}
