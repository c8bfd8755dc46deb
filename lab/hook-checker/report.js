/** @import { Answer, CheckName, Failure, Fault, Refusal, Step } from './protocol.js' */
/** @import { Linted } from './findings.js' */
import { useMemo, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { withCode } from '../../common/ui/parts.js';
import { buildTimeline } from '../../devtools/inspector/timeline/model.js';
import { agreesWithCart } from '../cart-view.js';
import { Link } from '../panels/link.js';
import { text as labText } from '../text.js';
import { CartTimeline } from '../timeline/cart-timeline.js';
import { Findings } from './findings.js';
import { Happened } from './happened.js';
import { CHECK_NAMES, LESSON_OF, makesCall, shareCommit } from './protocol.js';
import { text } from './text.js';

/**
 * The check of one source. While it runs, it holds only the list of hooks from the previous check.
 * @typedef {{ source: string, isDone: boolean } & Partial<Answer>} Report
 */

const SIGNS = { passed: '✓', failed: '✕', waiting: '○' };

/**
 * Faults that editing the pasted code may not fix. For these, the report suggests checking the running app instead.
 * @type {Fault['kind'][]}
 */
const NEEDS_ITS_APP = ['ownTools', 'noHook', 'import', 'ownFile', 'toolkit', 'otherArguments', 'neverRegistered'];

/** @param {Failure[] | undefined} failures */
const statusOf = (failures) => (failures ? (failures.length > 0 ? 'failed' : 'passed') : 'waiting');

/**
 * @param {Partial<Answer>} answer
 * @param {keyof typeof SIGNS} status
 */
const count = ({ results }, status) => CHECK_NAMES.filter((name) => statusOf(results?.[name]) === status).length;

/** @param {Partial<Answer>} answer */
export const hasPassed = (answer) => !answer.fault && count(answer, 'passed') === CHECK_NAMES.length;

/**
 * @param {Report | undefined} report
 * @param {typeof text.en} t
 */
function summarize(report, t) {
  if (!report) return t.notYet;
  if (!report.isDone) return t.checking;
  const [total, failed, notRun] = [CHECK_NAMES.length, count(report, 'failed'), count(report, 'waiting')];
  if (notRun === total) return t.noneRun(total);
  const sentences = [failed > 0 && t.someFail(failed, total), notRun > 0 && t.someNotRun(notRun, total)];
  return sentences.filter(Boolean).join('. ') || t.allPass(total);
}

/**
 * @param {object} props
 * @param {Report} [props.report]
 * @param {Linted} [props.linted]
 * @param {boolean} props.isOutdated
 * @param {(hook: string) => void} props.onHook
 * @param {(line: number) => void} props.onLine
 */
export function ReportCard({ report, linted, isOutdated, onHook, onLine }) {
  const t = useText(text);
  const { hook, usages = [], fault, results = {}, compared, isDone } = report ?? {};
  const firstFailed = CHECK_NAMES.find((name) => results[name]?.length);
  const isGood = report && hasPassed(report) && !isOutdated && !linted?.findings.length;
  const needsItsApp = fault && NEEDS_ITS_APP.includes(fault.kind);
  /** @param {{ target: HTMLSelectElement }} event */
  const pickHook = ({ target }) => onHook(target.value);

  return html`<section className="card report" aria-labelledby="report-title" data-done=${isDone}>
    <header>
      <h3 id="report-title" aria-live="polite" className=${firstFailed ? 'bad' : isGood ? 'good' : undefined}>
        ${summarize(report, t)}
      </h3>
      ${usages.length === 1 && html`<code data-judged>${hook}</code>`}
      ${
        usages.length > 1 &&
        html`<select aria-label=${t.whichHook} value=${hook} onChange=${pickHook}>
          ${usages.map((usage) => html`<option key=${usage.hook}>${usage.hook}</option>`)}
        </select>`
      }
    </header>
    ${isOutdated && html`<p className="muted">${t.outdated}</p>`}
    ${
      fault &&
      html`<div className="obstacle" role="alert" data-neutral=${needsItsApp || undefined}>
        <${Happened} fault=${fault} onLine=${onLine} />
        ${needsItsApp && html`<p>${withCode(t.checkApp)}</p>`}
      </div>`
    }
    ${linted && html`<${Findings} linted=${linted} onLine=${onLine} />`}
    <ol>
      ${CHECK_NAMES.map(
        (name) => html`<${Result}
          key=${name}
          name=${name}
          failures=${results[name]}
          whyNotRun=${isDone && (fault ? t.notRun : `${t.notRun}. ${t.blocked}`)}
          isFirst=${name === firstFailed}
          onLine=${onLine}
        />`,
      )}
    </ol>
    ${compared && html`<small>${t.compared(compared.sequences, compared.steps)}</small>`}
  </section>`;
}

/**
 * @param {{ name: CheckName, failures?: Failure[], whyNotRun?: string, isFirst: boolean, onLine(line: number): void }} props
 */
function Result({ name, failures, whyNotRun, isFirst, onLine }) {
  const t = useText(text);
  const { checks } = useText(labText);
  const status = statusOf(failures);
  const lesson = LESSON_OF[name];

  return html`<li data-check=${name} data-status=${status}>
    <span className="sign" role="img" aria-label=${t.status[status]}>${SIGNS[status]}</span>
    <span><b>${checks[name]}</b> ${!failures && whyNotRun && html`<small>· ${whyNotRun}</small>`}</span>
    ${
      status === 'failed' &&
      html`<div className="failure">
        <p><span className="muted">${t.expected}:</span> ${withCode(t.expectations[name])}</p>
        ${failures?.map(
          (failure, index) =>
            html`<${Difference} key=${index} failure=${failure} startsOpen=${isFirst && index === 0} onLine=${onLine} />`,
        )}
        <p><${Link} to=${{ view: 'lessons', lesson: `${lesson}` }}>${t.lesson(lesson)}<//></p>
      </div>`
    }
  </li>`;
}

/**
 * @param {Step} step
 * @param {Step | undefined} before
 * @param {typeof text.en} t
 */
function nameStep(step, before, t) {
  const { type, tool, part = '', isAtOnce } = step;
  const filling = type === 'refuse' ? t.refusals[/** @type {Refusal} */ (part)] : part;
  const words = t.steps[type].replace('%tool', t.tools[tool]).replace('%part', () => filling);
  if (shareCommit(before, step)) return `${words}, ${t.sameCommit}`;
  return isAtOnce ? `${words}, ${makesCall(step) ? t.beforeTimers : t.atOnce}` : words;
}

/**
 * Shows the steps after which the hook behaved differently from a correct one, what it did, and the timeline.
 * @param {{ failure: Failure, startsOpen: boolean, onLine(line: number): void }} props
 */
function Difference({ failure: { fault, steps, mode, events }, startsOpen, onLine }) {
  const t = useText(text);
  const [isOpen, setOpen] = useState(startsOpen);
  const sentences = useMemo(() => steps.map((step, index) => nameStep(step, steps[index - 1], t)), [steps, t]);
  // The log knows each step only by its number.
  const model = useMemo(() => {
    const named = events.map((event) =>
      event.type === 'action'
        ? { ...event, action: sentences[Number(event.action)]?.replaceAll('`', '') ?? '' }
        : event,
    );
    return buildTimeline({ events: named }, { strict: mode === 'strict', agrees: agreesWithCart });
  }, [events, mode, sentences]);

  return html`<div className="difference">
    <dl className="versus">
      <div>
        <dt>${t.shortest}</dt>
        <dd>
          <ol data-sequence>
            ${[...(mode ? [t.modes[mode]] : []), ...sentences].map((words, index) => html`<li key=${index}>${withCode(words)}</li>`)}
          </ol>
        </dd>
      </div>
      <div><dt>${t.happened}</dt><dd><${Happened} fault=${fault} onLine=${onLine} /></dd></div>
    </dl>
    <details open=${isOpen} onToggle=${(/** @type {ToggleEvent} */ event) => setOpen(event.newState === 'open')}>
      <summary>${t.timeline}</summary>
      ${isOpen && html`<${CartTimeline} model=${model} />`}
    </details>
  </div>`;
}
