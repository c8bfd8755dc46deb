// The inspector's timeline, with what is particular to the cart: its actions, the cart that it showed, and its source.
/** @import { TimelineModel } from '../../devtools/inspector/timeline/model.js' */
/** @import { AppParts } from '../../devtools/inspector/types.ts' */
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { LogEvent } from '../../devtools/meter/types.ts' */
/** @import { Excerpt } from '../source/excerpts.js' */
/** @import { Settings } from '../settings.js' */

import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { Timeline } from '../../devtools/inspector/timeline/timeline.js';
import { fromText } from '../../devtools/meter/describe.js';
import { CART_COMPONENT, CART_TOOLS, cartInResult, isCartView } from '../cart-view.js';
import { lineBehind } from '../own-hook/lights.js';
import { AnswerBesideScreen } from '../panels/agent-panel.js';
import { EXCERPTS } from '../source/excerpts.js';
import { DraftSource, Source } from '../source/source.js';
import { nameAction } from '../step-names.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

/**
 * The code behind each tool that a lesson adds to the app.
 * @type {Record<string, Excerpt>}
 */
const EXTRA_TOOLS = {
  add_bag: EXCERPTS.oneBag,
  add_bag_local: EXCERPTS.localBags,
  add_bag_updater: EXCERPTS.updaterBags,
  add_bag_store: EXCERPTS.storeBags,
  add_bag_toolkit: EXCERPTS.toolkitBags,
  save_with_plain_form: EXCERPTS.plainForm,
  save_with_form_hook: EXCERPTS.hookForm,
  pay_with_own_prompt: EXCERPTS.plainPayment,
  pay_with_toolkit: EXCERPTS.toolkitPayment,
};
const REGISTERING = ['useWebMCPTool(', 'useRegisterTool(', 'useTool(', 'useFormTool(', 'toolname='];

/**
 * The line of a teaching hook that is behind an event.
 * @type {Partial<Record<LogEvent['type'], string[]>>}
 */
const HOOK_LINES = {
  register: ['.registerTool('],
  abort: ['controller.abort()'],
  rejection: ['.catch('],
  unhandled: ['.catch('],
};

/**
 * @param {LogEvent} event
 * @param {Settings} settings
 * @returns {Excerpt | undefined} Nothing for an event of Your hook, whose source isn't in our files.
 */
function excerptFor(event, { hook: chosenHook, catch: catches }) {
  const tool = 'tool' in event ? event.tool : undefined;
  const isCall = 'call' in event || event.type === 'fault';
  const extra = tool !== undefined && Object.hasOwn(EXTRA_TOOLS, tool) && EXTRA_TOOLS[tool];
  if (extra) return isCall ? extra : { ...extra, mark: REGISTERING };
  if (isCall && 'refused' in event) return EXCERPTS.keptEntry;
  if (chosenHook === 'toolkit') return isCall ? { ...EXCERPTS.toolkitUse, mark: ['handler:'] } : EXCERPTS.toolkitUse;

  const hook = tool === undefined || CART_TOOLS.includes(tool) ? chosenHook : 'contract';
  if (hook === 'custom') return undefined;
  if (isCall && hook === 'contract') return EXCERPTS.contractRef;
  // A saved log doesn't hold the switch, but an unhandled rejection shows that it was off.
  const isCatchOff = !catches || event.type === 'unhandled';
  return { ...EXCERPTS[hook], mark: HOOK_LINES[event.type] ?? EXCERPTS[hook].mark, isCatchOff };
}

/**
 * @param {object} props
 * @param {TimelineModel} props.model
 * @param {Settings} [props.settings] Given for a run of the lab's own app, whose source can then be shown.
 * @param {{ log: Log, draft: string }} [props.own] The live log, and the source of Your hook.
 */
export function CartTimeline({ model, settings, own }) {
  const t = useText(text);
  const lab = useText(labText);

  /** @type {AppParts} */
  const app = {
    component: CART_COMPONENT,
    nameAction: (action) => nameAction(action, lab),
    describeFault: (fault) => lab.verdict.logged[fault.kind](fault),
    describeScreen: (screen) => (isCartView(screen) ? { label: t.cartThen, text: lab.cart(screen) } : undefined),
    showAnswer(output, screen) {
      const answer = cartInResult(fromText(output));
      return answer && html`<${AnswerBesideScreen} answer=${answer} screen=${screen} />`;
    },
    showSource(mark) {
      const { event } = mark.event.type === 'toolchange' ? (mark.cause ?? mark) : mark;
      if (!settings || event.type === 'action') return undefined;
      const excerpt = excerptFor(event, settings);
      if (excerpt) return html`<${Source} excerpt=${excerpt} />`;
      const line = own && (lineBehind(own.log, event) ?? (mark.start && lineBehind(own.log, mark.start.event)));
      return own && html`<${DraftSource} title=${lab.hooks.custom} draft=${own.draft} line=${line} />`;
    },
  };
  const styles = new URL('../../devtools/inspector/timeline/timeline.css', import.meta.url);
  return html`<${Stylesheet} key="styles" url=${styles} /><${Timeline} key="timeline" model=${model} app=${app} />`;
}
