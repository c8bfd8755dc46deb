/** @import { Lab, ViewProps } from '../lab.js' */
/** @import { Race } from './race.js' */
import { useCallback, useEffect, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button, keysOf, Stylesheet } from '../../common/ui/parts.js';
import { SCENARIOS } from '../scenarios.js';
import { HOOKS, HOOKS_WITH_OWN } from '../settings.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { Column } from './column.js';
import { createRace } from './race.js';
import { text } from './text.js';

const PAUSE_MS = 700;

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const [race, setRace] = useState(/** @type {Race | null} */ (null));
  const attachFrames = useCallback((/** @type {HTMLElement | null} */ container) => {
    if (container && !container.hasChildNodes()) setRace(createRace(container));
  }, []);

  return html`<section className="compare" aria-labelledby="compare-title">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <header><h2 id="compare-title">${t.title}</h2><p className="muted">${t.intro}</p></header>
    ${race && html`<${Board} lab=${lab} race=${race} active=${active} />`}
    <div hidden ref=${attachFrames} />
  </section>`;
}

/** The chart is at least this many events tall, so that a quiet run looks quiet. */
const LEAST_SCALE = 45;

/** @param {{ lab: Lab, race: Race, active: boolean }} props */
function Board({ lab, race, active }) {
  const t = useText(text);
  const labWords = useText(labText);
  const { steps, history, error } = race.useState();
  // This view starts with a copy of the lab's switches, so that changing them here doesn't reset the lab's cart.
  const [strict, setStrict] = useState(lab.useState.getState().settings.strict);
  const [catches, setCatches] = useState(lab.useState.getState().settings.catch);
  const [described, setDescribed] = useState(lab.useState.getState().settings.described);
  const pace = lab.useState((state) => state.pace);
  const ownHook = lab.useState((state) => state.ownHook);
  const [scenario, setScenario] = useState(/** @type {keyof typeof SCENARIOS} */ ('changeThenRead'));
  const [wantsToPlay, setWantsToPlay] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches);
  const isOver = history.length > steps.length;
  const isPlaying = wantsToPlay && !isOver;

  const startOver = useCallback(
    () => race.restart(SCENARIOS[scenario], { strict, catch: catches, described }, ownHook),
    [race, scenario, strict, catches, described, ownHook],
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

  return html`<div className="board">
    <div className="row">
      <select aria-label=${t.scenario} value=${scenario} onChange=${choose}>
        ${keysOf(SCENARIOS).map((name) => html`<option key=${name} value=${name}>${t.scenarios[name]}</option>`)}
      </select>
      <${Button} action="play" className="primary" onClick=${playOrPause}>${isPlaying ? t.pause : t.play}<//>
      <${Button} action="step" unavailable=${isOver} onClick=${step}>${t.step}<//>
      <${Button} action="restart" onClick=${restart}>${t.restart}<//>
      <label className="check">
        <input type="checkbox" checked=${strict} onChange=${() => setStrict(!strict)} />${labWords.strict}
      </label>
      <label className="check">
        <input type="checkbox" checked=${catches} onChange=${() => setCatches(!catches)} />${labWords.catch}
      </label>
      <label className="check" title=${labWords.describedHint}>
        <input type="checkbox" checked=${described} onChange=${() => setDescribed(!described)} />${labWords.described}
      </label>
    </div>
    <ol className="steps">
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
  </div>`;
}
