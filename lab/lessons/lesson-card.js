/** @import { Lab } from '../lab.js' */
/** @import { RunResult } from '../play-run.js' */
/** @import { Step } from '../../meter/types.ts' */
/** @import { Lesson } from './lessons.js' */
import { useEffect, useRef, useState } from 'react';
import { Button } from '../../ui/button.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { withCode } from '../../ui/parts.js';
import { playRun } from '../play-run.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { LESSONS } from './lessons.js';
import { Outcome } from './outcome.js';
import { recordAttempt } from './progress.js';
import { text } from './text.js';

/** A lesson pauses this long before each step, so that the learner can read the step's name. */
const PAUSE_MS = 650;

/**
 * @typedef {{ phase: 'asking' | 'interrupted' }
 *   | { phase: 'running', step?: Step }
 *   | { phase: 'done', results: RunResult[], happened: string }} Attempt
 */

/** @param {{ lab: Lab, lesson: Lesson }} props */
export function LessonCard({ lab, lesson }) {
  const t = useText(text);
  const labWords = useText(labText);
  const { topic, setup, question, options } = t.lessons[lesson.id];
  const [prediction, setPrediction] = useState('');
  const [attempt, setAttempt] = useState(/** @type {Attempt} */ ({ phase: 'asking' }));
  const leaving = useRef(/** @type {AbortController | null} */ (null));
  useEffect(() => () => leaving.current?.abort(), []);

  /** @param {import('react').SubmitEvent} event */
  async function play(event) {
    event.preventDefault();
    leaving.current = new AbortController();
    const { signal } = leaving.current;
    /** @param {Step} [step] */
    async function announce(step) {
      setAttempt({ phase: 'running', step });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      signal.throwIfAborted();
    }

    const results = [];
    for (const run of lesson.runs) {
      // A step fails if the learner's own click removed its button. That counts as an interruption, like changing a
      // switch.
      const result = await announce()
        .then(() => playRun(lab, run, announce))
        .catch(() => null);
      if (!result) return setAttempt({ phase: 'interrupted' });
      results.push(result);
    }
    const [first, last] = [results[0], results.at(-1)];
    if (!first || !last) return;
    const happened = lesson.observe(last, first);
    // An unexpected outcome means that the learner disturbed the run, so the prediction isn't recorded.
    if (happened === lesson.answer) recordAttempt(lesson.id, { prediction, correct: prediction === happened });
    setAttempt({ phase: 'done', results, happened });
  }

  const isRunning = attempt.phase === 'running';
  const status = isRunning ? (attempt.step ? nameStep(attempt.step, labWords) : t.mounting) : '';

  return html`<article className="lesson">
    <h2>${LESSONS.indexOf(lesson) + 1}. ${topic}</h2>
    <p>${withCode(setup)}</p>
    <form onSubmit=${play}>
      <fieldset disabled=${isRunning}>
        <legend>${withCode(question)}</legend>
        ${Object.entries(options).map(
          ([option, label]) => html`<label key=${option} className="check">
            <input
              type="radio"
              name="prediction"
              required
              value=${option}
              checked=${prediction === option}
              onChange=${() => {
                setPrediction(option);
                setAttempt({ phase: 'asking' });
              }}
            />
            <span>${withCode(label)}</span>
          </label>`,
        )}
      </fieldset>
      <div className="row">
        <${Button} action="run-lesson" type=${isRunning ? 'button' : 'submit'} className="primary" unavailable=${isRunning}>
          ${attempt.phase === 'done' ? t.runAgain : t.run}
        <//>
        <span className="muted">${status || (prediction ? '' : t.predictFirst)}</span>
      </div>
    </form>
    ${attempt.phase === 'interrupted' && html`<p className="notice" role="alert">${t.interrupted}</p>`}
    ${attempt.phase === 'done' && html`<${Outcome} lesson=${lesson} prediction=${prediction} ...${attempt} />`}
  </article>`;
}
