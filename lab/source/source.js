/** @import { Excerpt } from './excerpts.js' */
import { Suspense, use } from 'react';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { Stylesheet } from '../../ui/parts.js';
import { text } from '../text.js';
import { cutExcerpt } from './excerpts.js';

/** @type {Map<Excerpt, Promise<ReturnType<typeof cutExcerpt> | Error>>} */
const loaded = new Map();

/** @param {string} file */
const urlOf = (file) => new URL(`../../${file}`, import.meta.url);

/** @param {Excerpt} excerpt */
async function fetchLines(excerpt) {
  try {
    return cutExcerpt(await (await fetch(urlOf(excerpt.file))).text(), excerpt);
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}

/**
 * Shows an excerpt of the lab's source, fetched from the same file that the page loaded.
 * @param {{ excerpt: Excerpt }} props
 */
export function Source({ excerpt }) {
  return html`<figure className="source">
    <${Stylesheet} url=${new URL('./source.css', import.meta.url)} />
    <figcaption><a href=${urlOf(excerpt.file).href} target="_blank">${excerpt.file}</a></figcaption>
    <${Suspense}><${Lines} excerpt=${excerpt} /><//>
  </figure>`;
}

/** @param {{ excerpt: Excerpt }} props */
function Lines({ excerpt }) {
  const t = useText(text);
  const loading = loaded.get(excerpt) ?? fetchLines(excerpt);
  loaded.set(excerpt, loading);
  const lines = use(loading);
  if (lines instanceof Error) return html`<p className="bad">${t.loadFailed(lines.message)}</p>`;

  return html`<pre lang="en">
    ${lines.map(({ number, text: code, isMarked }) => {
      const className = code.trimStart().startsWith('//') ? 'muted' : undefined;
      return html`<${isMarked ? 'mark' : 'span'} key=${number} data-line=${number} className=${className}>${`${code}\n`}<//>`;
    })}
  </pre>`;
}
