/** @import { RunResult } from '../play-run.js' */
/** @import { Lesson } from './lessons.js' */
import { text as inspectorText } from '../../inspector/text.js';
import { COUNTERS } from '../../meter/log.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { withCode } from '../../ui/parts.js';
import { TurnLine } from '../panels/agent-panel.js';
import { Link } from '../panels/link.js';
import { Source } from '../source/source.js';
import { text as labText } from '../text.js';
import { LESSONS } from './lessons.js';
import { text } from './text.js';

/**
 * Moves the focus to the result, so that keyboard and screen reader users land on it.
 * @param {HTMLElement | null} heading
 */
const focus = (heading) => {
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: 'nearest' });
};

/** @param {{ lesson: Lesson, prediction: string, happened: string, results: RunResult[] }} props */
export function Outcome({ lesson, prediction, happened, results }) {
  const t = useText(text);
  const { headline, options, reasons } = t.lessons[lesson.id];
  const labelOf = (/** @type {string} */ option) => withCode(new Map(Object.entries(options)).get(option) ?? option);
  const isRight = prediction === happened;
  const next = LESSONS.indexOf(lesson) + 2;

  if (happened !== lesson.answer) return html`<p className="notice" role="alert">${t.disturbed}</p>`;

  return html`<div className="outcome" data-happened=${happened}>
    <h3 tabIndex="-1" ref=${focus} className=${isRight ? 'good' : 'bad'}>${isRight ? t.right : t.wrong}</h3>
    <dl className="versus">
      <div><dt>${t.predicted}</dt><dd>${labelOf(prediction)}</dd></div>
      <div><dt>${t.happened}</dt><dd>${labelOf(happened)}</dd></div>
    </dl>
    ${results.map((result, index) => html`<${Evidence} key=${index} ...${result} />`)}
    <h3>${headline}</h3>
    ${reasons.map((reason) => html`<p key=${reason}>${withCode(reason)}</p>`)}
    ${lesson.code.map((excerpt) => html`<${Source} key=${excerpt.from} excerpt=${excerpt} />`)}
    <div className="row">
      ${
        next <= LESSONS.length
          ? html`<${Link} className="button" to=${{ lesson: `${next}` }} onClick=${backToTop}>${t.next}<//>`
          : html`<${Link} className="button" to=${{ view: 'checker', lesson: null }} onClick=${backToTop}>${t.checkYourOwn}<//>`
      }
      <${Link} to=${{ view: 'timeline' }} onClick=${backToTop}>${t.seeTimeline}<//>
    </div>
  </div>`;
}

const backToTop = () => document.querySelector('.lessons nav')?.scrollIntoView({ block: 'center' });

/**
 * Shows the counters and the agent's calls of one run.
 * @param {RunResult} props
 */
function Evidence({ settings, atMount, atEnd, turns }) {
  const t = useText(text);
  const lab = useText(labText);
  const { shortCounters } = useText(inspectorText);
  return html`<div className="evidence" data-hook=${settings.hook}>
    <p><b>${lab.hooks[settings.hook]}${settings.strict && ` + ${lab.strict}`}</b> <small>${t.mountToEnd}</small></p>
    <dl>
      ${COUNTERS.map(
        (name) =>
          html`<div key=${name}><dt>${shortCounters[name]}</dt><dd>${atMount[name]} → ${atEnd[name]}</dd></div>`,
      )}
    </dl>
    <ol>${turns.map((turn) => html`<${TurnLine} key=${turn.id} turn=${turn} />`)}</ol>
  </div>`;
}
