/** @import { Lab } from '../lab.js' */
import { useEffect, useState } from 'react';
import { nameCounter } from '../../inspector/counters.js';
import { text as inspectorText } from '../../inspector/text.js';
import { COUNTERS, NO_COUNTS } from '../../meter/log.js';
import { html } from '../../ui/html.js';
import { useLanguage } from '../../ui/language.js';
import { CART_COMPONENT } from '../cart-view.js';
import { text } from '../text.js';
import { summarizeTurn } from './agent-panel.js';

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
