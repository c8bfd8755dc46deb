// The inspector's timeline, with what is particular to the cart: its actions, its screen and its source.
/** @import { TimelineModel } from '../../inspector/timeline/model.js' */
/** @import { AppParts, Mark } from '../../inspector/types.ts' */
/** @import { Settings } from '../settings.js' */
import { Timeline } from '../../inspector/timeline/timeline.js';
import { fromText } from '../../meter/describe.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { CART_COMPONENT, CART_TOOLS, cartInResult, isCartView } from '../cart-view.js';
import { AnswerBesideScreen } from '../panels/answer-beside-screen.js';
import { EXCERPTS } from '../source/excerpts.js';
import { Source } from '../source/source.js';
import { nameAction } from '../step-names.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

/**
 * @param {Mark} mark
 * @param {Settings} settings
 */
function excerptFor({ event, cause }, settings) {
  // The source of Your hook is in the editor, not in our files.
  if (event.type === 'action' || settings.hook === 'custom') return undefined;
  const isCall = 'call' in event;
  if (settings.hook === 'toolkit') return isCall ? EXCERPTS.toolkitCall : EXCERPTS.toolkitSync;
  const change = event.type === 'toolchange' && cause ? cause.event : event;
  const isCarts = !('tool' in change) || CART_TOOLS.includes(change.tool ?? '');
  const hook = isCarts ? settings.hook : 'contract';
  if (change.type === 'register') return { ...EXCERPTS[hook], mark: ['.registerTool('] };
  if (change.type === 'abort') return { ...EXCERPTS[hook], mark: ['controller.abort()'] };
  if (change.type === 'rejection' || change.type === 'unhandled') return { ...EXCERPTS[hook], mark: ['.catch('] };
  return isCall && hook === 'contract' ? EXCERPTS.contractRef : EXCERPTS[hook];
}

/**
 * @param {object} props
 * @param {TimelineModel} props.model
 * @param {Settings} [props.settings] Given for a run of the lab's own app, whose source can then be shown.
 */
export function CartTimeline({ model, settings }) {
  const t = useText(text);
  const lab = useText(labText);

  /** @type {AppParts} */
  const app = {
    component: CART_COMPONENT,
    nameAction: (action) => nameAction(action, lab),
    describeScreen: (screen) => (isCartView(screen) ? { label: t.cartThen, text: lab.cart(screen) } : undefined),
    showAnswer(output, screen) {
      const answer = cartInResult(fromText(output));
      return answer && html`<${AnswerBesideScreen} answer=${answer} screen=${screen} />`;
    },
    showSource(mark) {
      const excerpt = settings && excerptFor(mark, settings);
      return excerpt && html`<${Source} excerpt=${excerpt} />`;
    },
  };
  return html`<${Timeline} model=${model} app=${app} />`;
}
