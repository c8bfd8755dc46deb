/** @import { Answer, Report } from './check-hook.js' */
/** @import { CheckName, Fault } from './protocol.js' */
import { useMemo, useState } from 'react';
import { buildTimeline } from '../../inspector/timeline/model.js';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { withCode } from '../../ui/parts.js';
import { agreesWithCart } from '../cart-view.js';
import { Link } from '../panels/link.js';
import { CartTimeline } from '../timeline/cart-timeline.js';
import { Happened } from './happened.js';
import { CHECK_NAMES, LESSON_OF } from './protocol.js';
import { text } from './text.js';

const SIGNS = { passed: '✓', failed: '✕', waiting: '○' };

/** @param {Report} report */
const countFailures = ({ results }) => Object.values(results).filter(({ fault }) => fault).length;

/** @param {Report} report */
export const hasPassed = (report) => report.isDone && !report.obstacle && countFailures(report) === 0;

/**
 * @param {Report | undefined} report
 * @param {typeof text.en} t
 */
function summarize(report, t) {
  if (!report) return t.notYet;
  if (!report.isDone) return t.checking;
  if (report.obstacle) return t.stopped;
  const failures = countFailures(report);
  return failures > 0 ? t.someFail(failures, CHECK_NAMES.length) : t.allPass(CHECK_NAMES.length);
}

/** @param {{ report?: Report, isOutdated: boolean, onHook(hook: string): void, onLine(line: number): void }} props */
export function ReportCard({ report, isOutdated, onHook, onLine }) {
  const t = useText(text);
  const { hook, hooks = [], obstacle, results = {}, isDone } = report ?? {};
  const verdict = report?.isDone ? (hasPassed(report) ? 'good' : 'bad') : undefined;
  const firstFailed = CHECK_NAMES.find((name) => results[name]?.fault);
  /** @param {{ target: HTMLSelectElement }} event */
  const pickHook = ({ target }) => onHook(target.value);

  return html`<section className="card report" aria-labelledby="report-title" data-done=${isDone}>
    <header>
      <h3 id="report-title" aria-live="polite" className=${verdict}>${summarize(report, t)}</h3>
      ${hooks.length === 1 && html`<code data-judged>${hook}</code>`}
      ${
        hooks.length > 1 &&
        html`<select aria-label=${t.whichHook} value=${hook} onChange=${pickHook}>
          ${hooks.map((name) => html`<option key=${name}>${name}</option>`)}
        </select>`
      }
    </header>
    ${isOutdated && html`<p className="muted">${t.outdated}</p>`}
    ${obstacle && html`<div className="obstacle" role="alert"><${Happened} fault=${obstacle} onLine=${onLine} /></div>`}
    <ol>
      ${CHECK_NAMES.map(
        (name) =>
          html`<${Result} key=${name} name=${name} answer=${results[name]} isFirst=${name === firstFailed} onLine=${onLine} />`,
      )}
    </ol>
  </section>`;
}

/** @param {{ name: CheckName, answer?: Answer, isFirst: boolean, onLine(line: number): void }} props */
function Result({ name, answer, isFirst, onLine }) {
  const t = useText(text);
  const status = answer ? (answer.fault ? 'failed' : 'passed') : 'waiting';
  const lesson = LESSON_OF[name];

  return html`<li data-check=${name} data-status=${status}>
    <span className="sign" role="img" aria-label=${t.status[status]}>${SIGNS[status]}</span>
    <b>${t.checks[name].title}</b>
    ${
      answer?.fault &&
      html`<div className="failure">
        <dl className="versus">
          <div><dt>${t.expected}</dt><dd>${withCode(t.checks[name].expected)}</dd></div>
          <div><dt>${t.happened}</dt><dd><${Happened} fault=${answer.fault} onLine=${onLine} /></dd></div>
        </dl>
        <p><${Link} to=${{ view: 'lessons', lesson: `${lesson}` }}>${t.lesson(lesson)}<//></p>
        <${FoldedTimeline} events=${answer.events} strict=${name === 'strict'} startsOpen=${isFirst} />
      </div>`
    }
  </li>`;
}

/** @param {{ events: Answer['events'], strict: boolean, startsOpen: boolean }} props */
function FoldedTimeline({ events, strict, startsOpen }) {
  const t = useText(text);
  const [isOpen, setOpen] = useState(startsOpen);
  // The timeline doesn't know the checker's actions, so they are translated before it gets them.
  const model = useMemo(() => {
    const names = new Map(Object.entries(t.actions));
    const named = events.map((event) =>
      event.type === 'action' ? { ...event, action: names.get(event.action) ?? event.action } : event,
    );
    return buildTimeline({ events: named }, { strict, agrees: agreesWithCart });
  }, [events, strict, t]);

  return html`<details open=${isOpen} onToggle=${(/** @type {ToggleEvent} */ event) => setOpen(event.newState === 'open')}>
    <summary>${t.timeline}</summary>
    ${isOpen && html`<${CartTimeline} model=${model} />`}
  </details>`;
}
