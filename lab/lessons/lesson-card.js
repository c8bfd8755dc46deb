/** @import { Lab } from '../lab.js' */
/** @import { Step } from '../../devtools/meter/types.ts' */
/** @import { RunResult } from '../play-run.js' */
/** @import { Detour } from './detours.js' */
/** @import { Lesson } from './lessons.js' */
import { useEffect, useRef, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Button, withCode } from '../../common/ui/parts.js';
import { playRun } from '../play-run.js';
import { UnavailableAction } from '../player.js';
import { Source } from '../source/source.js';
import { hasExtra } from '../stage.js';
import { nameStep } from '../step-names.js';
import { text as labText } from '../text.js';
import { answersPrompt, findDetour } from './detours.js';
import { LESSONS } from './lessons.js';
import { Outcome } from './outcome.js';
import { keepRuns, recordAttempt, useProgress } from './stored.js';
import { text } from './text.js';

/** A lesson pauses this long before each step, so that the learner can read the step's name. */
const PAUSE_MS = 650;
/** A prompt is the learner's to answer, so a lesson leaves it open this long before it answers for them. */
const PROMPT_MS = 6000;

/**
 * Waits before a step, with the lesson's own part of the app in view.
 * @param {Lab} lab
 * @param {Step | undefined} step
 * @param {boolean} isLearnersTurn
 */
async function pauseBefore(lab, step, isLearnersTurn) {
  const { tripElement } = lab;
  if (step) tripElement.querySelector('[data-extra]')?.scrollIntoView({ block: 'nearest' });
  const prompt = isLearnersTurn ? tripElement.querySelector('[data-prompt]') : null;
  for (let waited = 0; prompt?.isConnected && waited < PROMPT_MS; waited += PAUSE_MS) await lab.pause(PAUSE_MS);
  await lab.pause(PAUSE_MS);
}

/**
 * On a phone the prompt is far from the lesson, so the focus and the view follow the answer back here.
 * @param {HTMLElement | null} detour
 */
function reveal(detour) {
  detour?.querySelector('button')?.focus({ preventScroll: true });
  detour?.scrollIntoView({ block: 'nearest' });
}

/**
 * A lesson is 'remembered' if it was finished earlier, and 'done' if it has just finished.
 * @typedef {object} Attempt
 * @property {'asking' | 'running' | 'interrupted' | Detour | 'done' | 'remembered'} phase
 * @property {Step} [step]
 * @property {boolean} [isLearnersTurn]
 * @property {RunResult[]} [results] The runs that were finished before a detour.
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
      lab.useState.setState({ onScoreboard: undefined });
      if (hasExtra()) lab.playStep({ action: 'hide-extra' });
    };
  }, [active, lab]);

  /**
   * Plays one run, and returns its result or the reason why it has none.
   * @param {Lesson['runs'][number]} run
   * @param {AbortSignal} signal
   * @param {boolean} approvesItself
   * @returns {Promise<RunResult | Detour | 'interrupted'>}
   */
  async function playOne(run, signal, approvesItself) {
    /** @type {Detour | undefined} */
    let detour;
    /** @param {Step} [step] */
    async function announce(step) {
      const isLearnersTurn = answersPrompt(step) && !(approvesItself && step === run.steps.find(answersPrompt));
      setAttempt({ phase: 'running', step, isLearnersTurn });
      await pauseBefore(lab, step, isLearnersTurn);
      signal.throwIfAborted();
      // A lesson that has a player of its own doesn't use the live app.
      if (step && !lesson.play) detour = findDetour(lab.useState.getState().log.events, run.steps);
      if (detour) throw new Error(detour);
    }
    try {
      await announce();
      const result = await (lesson.play ?? playRun)(lab, run, announce);
      return result && !signal.aborted ? (findDetour(result.recording.events, run.steps) ?? result) : 'interrupted';
    } catch (error) {
      return detour ?? (error instanceof UnavailableAction ? 'disturbed' : 'interrupted');
    }
  }

  /** @param {RunResult[]} [finished] Given to go on after a detour, with the lesson approving the prompt itself. */
  async function play(finished) {
    leaving.current = new AbortController();
    const { signal } = leaving.current;
    const results = [...(finished ?? [])];
    for (const run of lesson.runs.slice(results.length)) {
      const outcome = await playOne(run, signal, results.length === finished?.length);
      if (typeof outcome === 'string') return setAttempt({ phase: outcome, results });
      results.push(outcome);
    }
    const [first, last] = [results[0], results.at(-1)];
    if (!first || !last) return;
    const happened = lesson.observe(last, first);
    // An unexpected outcome means that the learner disturbed the run, so the prediction isn't recorded.
    if (happened !== lesson.answer) return setAttempt({ phase: 'disturbed' });
    recordAttempt(lesson.id, { prediction, correct: prediction === happened });
    keepRuns(lesson.id, results);
    setAttempt({ phase: 'done' });
    lab.useState.setState({ finishedLesson: LESSONS.indexOf(lesson) + 1 });
  }
  /** @param {import('react').SubmitEvent} event */
  function start(event) {
    event.preventDefault();
    play();
  }

  const { phase } = attempt;
  const isRunning = phase === 'running';
  const isFinished = phase === 'done' || phase === 'remembered';
  const { step } = attempt;
  const doing = attempt.isLearnersTurn ? t.yourTurn : step ? nameStep(step, labWords) : t.mounting;
  const status = isRunning ? doing : '';

  return html`<article className="stack lesson">
    <h2 className="title">${LESSONS.indexOf(lesson) + 1}. ${topic}</h2>
    <p>${withCode(setup)}</p>
    ${lesson.code.map((excerpt) => html`<${Source} key=${excerpt.from} excerpt=${excerpt} />`)}
    <form className="stack" onSubmit=${start}>
      <fieldset className="stack" disabled=${isRunning}>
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
    ${
      (phase === 'denied' || phase === 'early') &&
      html`<div className="stack detour" role="status" ref=${reveal}>
        <p>${t[phase]}</p>
        <button type="button" onClick=${() => play(attempt.results)}>${t.seeApprove}</button>
      </div>`
    }
    ${isFinished && html`<${Outcome} lesson=${lesson} prediction=${prediction} isNew=${phase === 'done'} />`}
  </article>`;
}
