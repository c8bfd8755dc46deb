/** @import { ViewProps } from '../lab.js' */
import { useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { Link } from '../panels/link.js';
import { readParam, useSearch } from '../url.js';
import { LessonCard } from './lesson-card.js';
import { LESSONS } from './lessons.js';
import { useProgress } from './stored.js';
import { text } from './text.js';

/** @param {ViewProps} props */
export function View({ lab, active }) {
  const t = useText(text);
  const { progress, isSaved } = useProgress();
  const asked = useSearch((search) => readParam(search, 'lesson'));
  const found = LESSONS[Number(asked) - 1];
  // If the URL names no lesson, the open one stays. On the first visit, that is the first lesson not yet tried.
  const [current, setCurrent] = useState(() => found ?? LESSONS.find(({ id }) => !progress[id]) ?? LESSONS[0]);
  if (found && found !== current) setCurrent(found);

  return html`<section className="card lessons" aria-label=${t.title}>
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <nav className="row" aria-label=${t.title}>
      ${LESSONS.map((lesson, index) => {
        const attempt = progress[lesson.id];
        const state = attempt ? (attempt.correct ? 'right' : 'wrong') : 'untried';
        return html`<${Link}
          key=${lesson.id}
          to=${{ lesson: `${index + 1}` }}
          title=${t.lessons[lesson.id].topic}
          aria-label="${index + 1}. ${t.lessons[lesson.id].topic} (${t.states[state]})"
          aria-current=${lesson === current ? 'step' : undefined}
          data-state=${state}
        >${index + 1}<//>`;
      })}
      <span className="muted">${t.done(LESSONS.filter(({ id }) => progress[id]).length, LESSONS.length)}</span>
    </nav>
    ${asked && !found && html`<p className="notice" role="alert">${t.noSuchLesson(LESSONS.length)}</p>`}
    ${!isSaved && html`<p className="notice">${t.notSaved}</p>`}
    ${current && html`<${LessonCard} key=${current.id} lab=${lab} lesson=${current} active=${active} />`}
  </section>`;
}
