/** @import { Lab } from '../lab.js' */
/** @import { Step } from '../../devtools/meter/types.ts' */
/** @import { Lesson } from './lessons.js' */
import { useEffect, useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button, withCode } from '../../common/ui/parts.js';
import { playRun } from '../play-run.js';
import { clearScoreboard } from '../saved-run.js';
import { Source } from '../source/source.js';
import { hasExtra } from '../stage.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { LESSONS } from './lessons.js';
import { Outcome } from './outcome.js';
import { keepRuns, recordAttempt, useProgress } from './stored.js';
import { text } from './text.js';

/** A lesson pauses this long before each step, so that the learner can read the step's name. */
const PAUSE_MS = 650;
/** A prompt is the learner's to answer, so a lesson leaves it open this long before it answers for them. */
const PROMPT_MS = 6000;

/** @param {Step} [step] */
const answersPrompt = (step) => step && 'action' in step && /^(approve|deny):/.test(step.action);

/**
 * Waits before a step, with the lesson's own part of the app in view.
 * @param {Lab} lab
 * @param {Step} [step]
 */
async function pauseBefore(lab, step) {
  const { tripElement } = lab;
  if (step) tripElement.querySelector('[data-extra]')?.scrollIntoView({ block: 'nearest' });
  const prompt = answersPrompt(step) ? tripElement.querySelector('[data-prompt]') : null;
  for (let waited = 0; prompt?.isConnected && waited < PROMPT_MS; waited += PAUSE_MS) await lab.pause(PAUSE_MS);
  await lab.pause(PAUSE_MS);
}

/**
 * A lesson is 'remembered' if it was finished earlier, and 'done' if it has just finished.
 * @typedef {{ phase: 'asking' | 'running' | 'interrupted' | 'disturbed' | 'done' | 'remembered', step?: Step }} Attempt
 */

/** @param {{ lab: Lab, lesson: Lesson, active: boolean }} props */
export function LessonCard({ lab, lesson, active }) {
  const t = useText(text);
  const labWords = useText(labText);
  const { topic, setup, question, options } = t.lessons[lesson.id];
  const earlier = useProgress(({ progress }) => progress[lesson.id]);
  const [prediction, setPrediction] = useState(earlier?.prediction ?? '');
  const [attempt, setAttempt] = useState(/** @type {Attempt} */ ({ phase: earlier ? 'remembered' : 'asking' }));

  // Going to another lesson or another view stops the run, so that it doesn't change the cart unseen. It also takes away
  // any part of the app that this lesson added.
  const leaving = useRef(/** @type {AbortController | null} */ (null));
  useEffect(() => {
    if (!active) return;
    return () => {
      leaving.current?.abort();
      clearScoreboard(lab, 'lesson');
      if (hasExtra()) lab.playStep({ action: 'hide-extra' });
    };
  }, [active, lab]);

  /** @param {import('react').SubmitEvent} event */
  async function play(event) {
    event.preventDefault();
    leaving.current = new AbortController();
    const { signal } = leaving.current;
    /** @param {Step} [step] */
    async function announce(step) {
      setAttempt({ phase: 'running', step });
      await pauseBefore(lab, step);
      signal.throwIfAborted();
    }

    const results = [];
    for (const run of lesson.runs) {
      // A step fails if the learner's own click removed its button. That counts as an interruption, like changing a
      // switch.
      const result = await announce()
        .then(() => (lesson.play ?? playRun)(lab, run, announce))
        .catch(() => null);
      if (!result || signal.aborted) return setAttempt({ phase: 'interrupted' });
      results.push(result);
    }
    const [first, last] = [results[0], results.at(-1)];
    if (!first || !last) return;
    const happened = lesson.observe(last, first);
    // An unexpected outcome means that the learner disturbed the run, so the prediction isn't recorded.
    if (happened !== lesson.answer) return setAttempt({ phase: 'disturbed' });
    recordAttempt(lesson.id, { prediction, correct: prediction === happened });
    keepRuns(lesson.id, results);
    setAttempt({ phase: 'done' });
  }

  const { phase } = attempt;
  const isRunning = phase === 'running';
  const isFinished = phase === 'done' || phase === 'remembered';
  const { step } = attempt;
  const doing = answersPrompt(step) ? t.yourTurn : step ? nameStep(step, labWords) : t.mounting;
  const status = isRunning ? doing : '';

  return html`<article className="lesson">
    <h2>${LESSONS.indexOf(lesson) + 1}. ${topic}</h2>
    <p>${withCode(setup)}</p>
    ${lesson.code.map((excerpt) => html`<${Source} key=${excerpt.from} excerpt=${excerpt} />`)}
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
          ${isFinished ? t.runAgain : t.run}
        <//>
        <span className="muted">${status || (prediction ? '' : t.predictFirst)}</span>
      </div>
    </form>
    ${(phase === 'interrupted' || phase === 'disturbed') && html`<p className="notice" role="alert">${t[phase]}</p>`}
    ${isFinished && html`<${Outcome} lesson=${lesson} prediction=${prediction} isNew=${phase === 'done'} />`}
  </article>`;
}
