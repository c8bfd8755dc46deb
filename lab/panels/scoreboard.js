// How the run is going: its counters, its verdict, and a summary for a screen reader.
/** @import { Counts } from '../../devtools/meter/types.ts' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */
/** @import { Run } from '../run.js' */
/** @import { RunFault, Tally } from '../tally.js' */

import { useEffect, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { Counters, nameCounter } from '../../devtools/inspector/counters.js';
import { text as inspectorText } from '../../devtools/inspector/text.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { COUNTERS, NO_COUNTS } from '../../devtools/meter/log.js';
import { CART_COMPONENT } from '../cart-view.js';
import { changeOfCart, faultsOf, isProvenRight } from '../tally.js';
import { text } from '../text.js';
import { summarizeTurn } from './agent-panel.js';
import { Link } from './link.js';

/**
 * The number of the lesson that explains a fault.
 * @type {Partial<Record<RunFault['kind'], number>>}
 */
const LESSON_ON = {
  stale: 1,
  churn: 2,
  unhandled: 5,
  refused: 5,
  hiddenError: 6,
  refusedCall: 8,
  lostWrite: 9,
  lostField: 10,
  wrongCharge: 11,
  described: 12,
};
const LESSON_ON_ROUTES = 7;

/**
 * A hook that renames its tools, or wraps their results in its own way, may be right and still defeat the lab's agent.
 * @param {Turn} turn
 */
const isUnreadCart = ({ tool, status, cart }) =>
  tool === 'get_cart_items' && (status === 'missing' || (status === 'ok' && !cart));

/**
 * The counters and the verdict, which stay at the top of the screen. If they show a saved run instead of the live cart,
 * a label says so.
 * @param {{ lab: Lab }} props
 */
export function Scoreboard({ lab }) {
  const { language } = useLanguage();
  const live = lab.useState();
  const isUnreadable = lab.agent.useState(({ turns }) => turns.some(isUnreadCart));
  const { run = live, label } = live.onScoreboard ?? {};
  return html`<div className="stack scoreboard" data-hook=${run.isForeign ? undefined : run.settings.hook}>
    ${label && html`<p className="whose">${label(language)}</p>`}
    <${Counters} log=${run.log} component=${run.isForeign ? undefined : CART_COMPONENT} />
    <${Verdict} run=${run} isLive=${run === live} showsIdleDraft=${live.showsIdleDraft} isUnreadable=${isUnreadable} />
  </div>`;
}

/**
 * Puts a fault in words. The verdict, side by side and a lesson's evidence all say it this way.
 * @param {RunFault} fault
 * @param {{ tally: Tally, counts: Counts }} run
 * @param {typeof text.en} words
 */
export function describeFault(fault, { tally: { staleAnswer, checks }, counts }, { verdict: t, checks: titles }) {
  if ('type' in fault) return t.logged[fault.kind](fault);
  const { kind, count } = fault;
  if (kind === 'churn') return t.churn(count, counts.registrations);
  if (kind === 'failedCheck') {
    const [first = ''] = checks?.failed ?? [];
    return t.failedCheck(new Map(Object.entries(titles)).get(first) ?? first, count - 1);
  }
  if (kind !== 'stale') return t[kind](count);
  if (!staleAnswer?.closure) return t.staleEarlier(count);
  const { render, latestRender } = staleAnswer.closure;
  return (staleAnswer.commits === counts.commits ? t.staleNow : t.staleThen)(render, latestRender);
}

/** Opens the checker with its report on the hook that is running. */
const TO_REPORT = { view: 'checker', report: 'own' };

/**
 * Says in words whether the run is faulty, clean or not yet tested.
 * @param {{ run: Run, isLive: boolean, showsIdleDraft?: boolean, isUnreadable?: boolean }} props
 */
function Verdict({ run, isLive, showsIdleDraft, isUnreadable }) {
  const labWords = useText(text);
  const { verdict: t } = labWords;
  const { log, settings } = run;
  const tally = useLog(log, run.currentTally);
  const faults = run.isLoading ? [] : faultsOf(tally, settings);

  /** @param {RunFault} fault */
  function linkFor(fault) {
    // A saved log has no code, and so no report.
    if (fault.kind === 'failedCheck') return isLive && html`<${Link} to=${TO_REPORT}>${t.seeSteps}<//>`;
    const isFromRoutes = fault.kind === 'churn' && fault.count === tally.remounted;
    const lesson = isFromRoutes ? LESSON_ON_ROUTES : LESSON_ON[fault.kind];
    return lesson && html`<${Link} to=${{ view: 'lessons', lesson: `${lesson}` }}>${t.why(lesson)}<//>`;
  }
  function judge() {
    if (run.isLoading) return ['pending', labWords.loading];
    if (faults.length > 0) return ['faulty'];
    if (isProvenRight(tally, settings)) return ['clean', t.clean];
    if (!isLive) return ['untested', t.untestedLog];
    if (settings.hook === 'custom' && !tally.checks) return ['untested', t.checking];
    if (tally.checks?.isComplete === false)
      return ['untested', t.unchecked, html`<${Link} to=${TO_REPORT}>${t.seeWhy}<//>`];
    if (tally.checks && isUnreadable) return ['untested', t.unreadable];
    return ['untested', t.untested[changeOfCart(tally)]];
  }
  const [verdict, words, link] = judge();

  return html`<div className="run-verdict" aria-live="polite" aria-atomic="true" data-run-verdict=${verdict}>
    ${isLive && showsIdleDraft && html`<p className="idle-draft">${settings.hook === 'custom' ? t.editedDraft : t.idleDraft(labWords.hooks[settings.hook])}</p>`}
    ${words && html`<p>${words} ${link}</p>`}
    ${faults.map(
      (fault, index) =>
        html`<p key=${index}>${describeFault(fault, { tally, counts: log.counts }, labWords)} ${linkFor(fault)}</p>`,
    )}
  </div>`;
}

/** This is longer than the pause between the agent's steps, so that its whole script makes one announcement. */
const QUIET_MS = 700;

/**
 * After an action has finished, tells a screen reader which counters changed.
 * @param {{ lab: Lab }} props
 */
export function Announcer({ lab }) {
  const log = lab.useState((state) => state.log);
  const [summary, setSummary] = useState('');

  useEffect(() => {
    let announced = { counts: NO_COUNTS, turnId: 0 };
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;

    function announce() {
      const { language } = useLanguage.getState();
      const t = text[language];
      const { counts } = log;
      const turn = lab.agent.useState.getState().turns.at(-1);
      if (turn?.status === 'running') return;
      const moved = COUNTERS.filter((name) => counts[name] !== announced.counts[name]);
      const figures =
        moved
          .map((name) => `${nameCounter(name, inspectorText[language], CART_COMPONENT)}: ${counts[name]}.`)
          .join(' ') || t.noChange;
      const isNewTurn = turn && turn.id !== announced.turnId;
      const answer = isNewTurn
        ? `${summarizeTurn(turn, t)} ${turn.contradicts ? t[turn.isAhead ? 'ahead' : 'mismatch'] : ''}`
        : '';
      announced = { counts, turnId: turn?.id ?? 0 };
      setSummary(`${figures} ${answer}`.trim());
    }
    function announceSoon() {
      clearTimeout(timer);
      timer = setTimeout(announce, QUIET_MS);
    }

    const subscriptions = [log.subscribe(announceSoon), lab.agent.useState.subscribe(announceSoon)];
    announceSoon();
    return () => {
      clearTimeout(timer);
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }, [lab, log]);

  return html`<p className="visually-hidden" role="status" data-announcer="">${summary}</p>`;
}
