/** @import { RunResult } from '../play-run.js' */
/** @import { Lesson } from './lessons.js' */

import { Suspense, useMemo } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { withCode } from '../../common/ui/parts.js';
import { text as inspectorText } from '../../devtools/inspector/text.js';
import { COUNTERS } from '../../devtools/meter/log.js';
import { ShownValues } from '../extras/shown-values.js';
import { TurnLine } from '../panels/agent-panel.js';
import { Link } from '../panels/link.js';
import { describeFault } from '../panels/scoreboard.js';
import { runOf } from '../saved-run.js';
import { Requests } from '../sent/requests.js';
import { Source } from '../source/source.js';
import { nameSettings } from '../step-names.js';
import { faultsOf } from '../tally.js';
import { text as labText } from '../text.js';
import { LESSONS } from './lessons.js';
import { useLessonRuns } from './stored.js';
import { text } from './text.js';

/**
 * Moves the focus to the result, so that keyboard and screen reader users land on it.
 * @param {HTMLElement | null} heading
 */
const focus = (heading) => {
  heading?.focus({ preventScroll: true });
  heading?.scrollIntoView({ block: 'nearest' });
};

/** @param {{ lesson: Lesson, prediction: string, isNew: boolean }} props */
export function Outcome({ lesson, prediction, isNew }) {
  const t = useText(text);
  const { headline, options, reasons } = t.lessons[lesson.id];
  const labelOf = (/** @type {string} */ option) => withCode(new Map(Object.entries(options)).get(option) ?? option);
  // Progress that an earlier release stored has no runs, so only the explanation is shown.
  const results = useLessonRuns((runs) => runs[lesson.id]);
  // A run is recorded only if it showed the lesson's answer.
  const happened = lesson.answer;
  const isRight = prediction === happened;
  const number = LESSONS.indexOf(lesson) + 1;

  return html`<div className="stack outcome" data-happened=${happened}>
    <h3 tabIndex="-1" ref=${isNew ? focus : undefined} className=${isRight ? 'good' : 'bad'}>${isRight ? t.right : t.wrong}</h3>
    <dl className="versus">
      <div><dt>${t.predicted}</dt><dd>${labelOf(prediction)}</dd></div>
      <div><dt>${t.happened}</dt><dd>${labelOf(happened)}</dd></div>
    </dl>
    ${results?.map((result, index) => html`<${Evidence} key=${index} result=${result} drawsRequests=${lesson.drawsRequests} />`)}
    <h3>${headline}</h3>
    ${reasons.map((reason) => html`<p key=${reason}>${withCode(reason)}</p>`)}
    ${lesson.cure?.map((excerpt) => html`<${Source} key=${excerpt.from} excerpt=${excerpt} />`)}
    ${number === LESSONS.length && html`<${YourApp} />`}
    <div className="row">
      ${
        number < LESSONS.length
          ? html`<${Link} className="button" to=${{ lesson: `${number + 1}` }}>${t.next}<//>`
          : html`<${Link} className="button" to=${{ view: 'checker', lesson: null }}>${t.checkYourOwn}<//>`
      }
      ${results && html`<${Link} to=${{ view: 'timeline', lesson: `${number}` }}>${t.seeTimeline}<//>`}
    </div>
  </div>`;
}

const LINT_CONFIG = "import webmcp from 'webmcp-lab/eslint';\n\nexport default [webmcp.configs.recommended];";

/** What to do after the last lesson. */
function YourApp() {
  const { yourApp } = useText(text);
  return html`<section className="stack your-app" aria-labelledby="your-app-title">
    <h3 id="your-app-title">${yourApp.title}</h3>
    <p>${withCode(yourApp.lint)}</p>
    <pre lang="en">${LINT_CONFIG}</pre>
    <p>${withCode(yourApp.check)}</p>
    <pre lang="en">npx webmcp-lab check http://localhost:5173</pre>
  </section>`;
}

/**
 * Shows the counters of one run, the agent's calls or its requests to the model, and its faults.
 * @param {{ result: RunResult, drawsRequests?: boolean }} props
 */
function Evidence({ result, drawsRequests }) {
  const { settings, atMount, atEnd, turns, shown, recording } = result;
  const t = useText(text);
  const lab = useText(labText);
  const { shortCounters } = useText(inspectorText);
  const tally = useMemo(() => runOf(recording).currentTally(), [recording]);
  return html`<div className="evidence" data-hook=${settings.hook}>
    <p><b>${nameSettings(settings, lab)}</b> <small>${t.mountToEnd}</small></p>
    <dl className="row">
      ${COUNTERS.map(
        (name) =>
          html`<div key=${name}><dt className="label">${shortCounters[name]}</dt><dd>${atMount[name]} → ${atEnd[name]}</dd></div>`,
      )}
    </dl>
    ${
      drawsRequests
        ? html`<${Suspense}><${Requests} events=${recording.events} /><//>`
        : html`<ol>${turns.map((turn) => html`<${TurnLine} key=${turn.id} turn=${turn} />`)}</ol>`
    }
    <${ShownValues} shown=${shown} />
    ${faultsOf(tally, settings).map(
      (fault, index) =>
        html`<p key=${index} className="bad">▲ ${describeFault(fault, { tally, counts: atEnd }, lab)}</p>`,
    )}
  </div>`;
}
