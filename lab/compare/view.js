/** @import { ViewProps } from '../lab.js' */
import { useCallback, useEffect, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button, keysOf, Stylesheet } from '../../common/ui/parts.js';
import { Options } from '../panels/header.js';
import { SCENARIOS } from '../scenarios.js';
import { HOOKS, HOOKS_WITH_OWN } from '../settings.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { Column } from './column.js';
import { createRace } from './race.js';
import { text } from './text.js';

const PAUSE_MS = 700;
/** The chart is at least this many events tall, so that a quiet run looks quiet. */
const LEAST_SCALE = 45;

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const labWords = useText(labText);
  const [race] = useState(createRace);
  const { steps, history, error } = race.useState();
  // This view starts with a copy of the lab's switches, so that changing them here doesn't reset the lab's cart.
  const [switches, setSwitches] = useState(lab.useState.getState().settings);
  const pace = lab.useState((state) => state.pace);
  const ownHook = lab.useState((state) => state.ownHook);
  const [scenario, setScenario] = useState(/** @type {keyof typeof SCENARIOS} */ ('changeThenRead'));
  const [wantsToPlay, setWantsToPlay] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches);
  const isOver = history.length > steps.length;
  const isPlaying = wantsToPlay && !isOver;

  const startOver = useCallback(
    () => race.restart(SCENARIOS[scenario], switches, ownHook),
    [race, scenario, switches, ownHook],
  );
  useEffect(startOver, [startOver]);
  useEffect(() => {
    if (!isPlaying || !active || history.length === 0) return;
    const timer = setTimeout(race.step, PAUSE_MS * pace);
    return () => clearTimeout(timer);
  }, [race, isPlaying, active, history, pace]);

  function playOrPause() {
    if (isOver) startOver();
    setWantsToPlay(!isPlaying);
  }
  function step() {
    setWantsToPlay(false);
    race.step();
  }
  function restart() {
    setWantsToPlay(false);
    startOver();
  }

  if (error) return html`<p className="notice" role="alert">${labWords.loadFailed(error)}</p>`;
  const names = [t.mount, ...steps.map((step) => nameStep(step, labWords))];
  const scale = Math.max(LEAST_SCALE, ...history.flat().map(({ counts }) => counts.toolchange));
  const readingsOf = (/** @type {number} */ column) => history.flatMap((row) => row[column] ?? []);
  /** @param {{ target: { value: keyof typeof SCENARIOS } }} event */
  const choose = ({ target }) => setScenario(target.value);

  return html`<section className="stack compare" aria-labelledby="compare-title">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <header><h2 id="compare-title" className="title">${t.title}</h2><p className="muted">${t.intro}</p></header>
    <div className="row">
      <select aria-label=${t.scenario} value=${scenario} onChange=${choose}>
        ${keysOf(SCENARIOS).map((name) => html`<option key=${name} value=${name}>${t.scenarios[name]}</option>`)}
      </select>
      <${Button} action="play" className="primary" onClick=${playOrPause}>${isPlaying ? t.pause : t.play}<//>
      <${Button} action="step" unavailable=${isOver} onClick=${step}>${t.step}<//>
      <${Button} action="restart" onClick=${restart}>${t.restart}<//>
      <${Options} settings=${switches} onChange=${(/** @type {object} */ change) => setSwitches({ ...switches, ...change })} />
    </div>
    <ol className="row steps">
      ${names.map(
        (name, index) => html`<li key=${index} aria-current=${index === history.length - 1 ? 'step' : undefined}>
          <b>${index}</b> ${name}
        </li>`,
      )}
    </ol>
    <p className="visually-hidden" role="status">${isPlaying ? '' : isOver ? t.over : names[history.length - 1]}</p>
    <div className="runs" style=${{ '--scale': scale }}>
      ${(ownHook ? HOOKS_WITH_OWN : HOOKS).map(
        (hook, index) =>
          html`<${Column} key=${hook} hook=${hook} names=${names} readings=${readingsOf(index)} reference=${readingsOf(0)} />`,
      )}
    </div>
  </section>`;
}
