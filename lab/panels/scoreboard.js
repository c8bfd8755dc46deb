// How the run is going: its counters, its verdict, and a summary for a screen reader.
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
import { CART_COMPONENT, CART_TOOLS } from '../cart-view.js';
import { faultsOf, hasCartChanged } from '../tally.js';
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
  missing: 4,
  unhandled: 5,
  refused: 5,
  hiddenError: 6,
  refusedCall: 8,
  described: 12,
};
const LESSON_ON_ROUTES = 7;

/**
 * The counters and the verdict, which stay at the top of the screen. If they show a saved run instead of the live cart,
 * a label says so.
 * @param {{ lab: Lab }} props
 */
export function Scoreboard({ lab }) {
  const { language } = useLanguage();
  const live = lab.useState();
  const { run = live, label } = live.onScoreboard ?? {};
  return html`<div className="scoreboard" data-hook=${run.isForeign ? undefined : run.settings.hook}>
    ${label && html`<p className="whose">${label(language)}</p>`}
    <${Counters} log=${run.log} component=${run.isForeign ? undefined : CART_COMPONENT} />
    <${Verdict} run=${run} isLive=${run === live} />
  </div>`;
}

/**
 * @param {RunFault} fault
 * @param {Tally} tally
 * @param {Run['log']} log
 * @param {typeof text.en.verdict} t
 */
function describeFault({ kind, count }, { staleAnswer }, { counts }, t) {
  if (kind === 'churn') return t.churn(count, counts.registrations);
  if (kind === 'missing') return t.missing(count, CART_TOOLS.length);
  if (kind !== 'stale') return t[kind](count);
  if (!staleAnswer?.closure) return t.staleEarlier(count);
  const { render, latestRender } = staleAnswer.closure;
  return (staleAnswer.commits === counts.commits ? t.staleNow : t.staleThen)(render, latestRender);
}

/**
 * Says in words whether the run is faulty, clean or not yet tested.
 * @param {{ run: Run, isLive: boolean }} props
 */
function Verdict({ run, isLive }) {
  const { verdict: t, loading } = useText(text);
  const tally = useLog(run.log, run.currentTally);
  const faults = run.isLoading ? [] : faultsOf(tally, run);

  /** @param {RunFault} fault */
  function showFault(fault) {
    const isFromRoutes = fault.kind === 'churn' && fault.count === tally.remounted;
    const lesson = isFromRoutes ? LESSON_ON_ROUTES : LESSON_ON[fault.kind];
    return html`<p key=${fault.kind}>
      ${describeFault(fault, tally, run.log, t)}${' '}
      ${lesson && html`<${Link} to=${{ view: 'lessons', lesson: `${lesson}` }}>${t.why(lesson)}<//>`}
    </p>`;
  }
  function judge() {
    if (run.isLoading) return ['pending', loading];
    if (faults.length > 0) return ['faulty'];
    if (tally.isProven) return ['clean', t.clean];
    if (!isLive) return ['untested', t.untestedLog];
    return ['untested', hasCartChanged(tally) ? t.untestedChange : t.untested];
  }
  const [verdict, words] = judge();

  return html`<div className="run-verdict" aria-live="polite" aria-atomic="true" data-run-verdict=${verdict}>
    ${words ? html`<p>${words}</p>` : faults.map(showFault)}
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
