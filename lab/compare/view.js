/** @import { ViewProps } from '../lab.js' */
/** @import { Race } from './race.js' */
import { useCallback, useEffect, useState } from 'react';
import { Button } from '../../ui/button.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { Stylesheet } from '../../ui/parts.js';
import { HOOKS } from '../settings.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { Column } from './column.js';
import { createRace, STEPS } from './race.js';
import { text } from './text.js';

const PAUSE_MS = 700;

/** @param {ViewProps} props */
export function View({ active }) {
  const t = useText(text);
  const [race, setRace] = useState(/** @type {Race | null} */ (null));
  const holdFrames = useCallback((/** @type {HTMLElement | null} */ container) => {
    if (container && !container.hasChildNodes()) setRace(createRace(container));
  }, []);

  return html`<section className="compare" aria-labelledby="compare-title">
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <header><h2 id="compare-title">${t.title}</h2><p className="muted">${t.intro}</p></header>
    ${race && html`<${Board} race=${race} active=${active} />`}
    <div hidden ref=${holdFrames} />
  </section>`;
}

/** @param {{ race: Race, active: boolean }} props */
function Board({ race, active }) {
  const t = useText(text);
  const lab = useText(labText);
  const { history, error } = race.useState();
  const [strict, setStrict] = useState(false);
  const [wantsToPlay, setWantsToPlay] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches);
  const isOver = history.length > STEPS.length;
  const isPlaying = wantsToPlay && !isOver;

  useEffect(() => race.restart(strict), [race, strict]);
  useEffect(() => {
    if (!isPlaying || !active || history.length === 0) return;
    const timer = setTimeout(race.step, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [race, isPlaying, active, history]);

  function playOrPause() {
    if (isOver) race.restart(strict);
    setWantsToPlay(!isPlaying);
  }
  function step() {
    setWantsToPlay(false);
    race.step();
  }
  function restart() {
    setWantsToPlay(false);
    race.restart(strict);
  }

  if (error) return html`<p className="notice" role="alert">${lab.loadFailed(error)}</p>`;
  const names = [t.mount, ...STEPS.map((step) => nameStep(step, lab))];

  return html`<div className="board">
    <div className="row">
      <${Button} action="play" className="primary" onClick=${playOrPause}>${isPlaying ? t.pause : t.play}<//>
      <${Button} action="step" unavailable=${isOver} onClick=${step}>${t.step}<//>
      <${Button} action="restart" onClick=${restart}>${t.restart}<//>
      <label className="check">
        <input type="checkbox" checked=${strict} onChange=${() => setStrict(!strict)} />${lab.strict}
      </label>
    </div>
    <ol className="steps">
      ${names.map(
        (name, index) => html`<li key=${name} aria-current=${index === history.length - 1 ? 'step' : undefined}>
          <b>${index}</b> ${name}
        </li>`,
      )}
    </ol>
    <p className="visually-hidden" role="status">${isPlaying ? '' : isOver ? t.over : names[history.length - 1]}</p>
    <div className="runs">
      ${HOOKS.map(
        (hook, index) =>
          html`<${Column} key=${hook} hook=${hook} names=${names} readings=${history.map((row) => row[index])} />`,
      )}
    </div>
  </div>`;
}
