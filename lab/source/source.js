/** @import { Excerpt } from './excerpts.js' */
import { Suspense } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { text as codeText } from '../code/text.js';
import { text } from '../text.js';
import { cutBlock, findCatch, urlOf, useFile } from './files.js';
import { Listing } from './listing.js';

/**
 * Shows an excerpt of the lab's source, fetched from the same file that the page loaded.
 * @param {{ excerpt: Excerpt }} props
 */
export function Source({ excerpt }) {
  const { catchOff } = useText(codeText);
  return html`<figure className="source">
    <figcaption><a href=${urlOf(excerpt.file)} target="_blank">${excerpt.file}</a></figcaption>
    <${Suspense}><${Lines} key="${excerpt.from} ${excerpt.mark}" ...${excerpt} /><//>
    ${excerpt.isCatchOff && html`<small>${catchOff}</small>`}
  </figure>`;
}

/**
 * Shows the source of Your hook, with one line marked.
 * @param {{ title: string, draft: string, line?: number }} props
 */
export function DraftSource({ title, draft, line }) {
  const lines = draft.split(/\r?\n/).map((text, index) => ({ text, isMarked: index + 1 === line }));
  return html`<figure className="source">
    <figcaption>${title}</figcaption>
    <${Suspense}><${Listing} key=${line} lines=${lines} ref=${keepMarkInView} /><//>
  </figure>`;
}

/** @param {Excerpt} props */
function Lines({ file, from, mark = [], isCatchOff }) {
  const t = useText(text);
  const source = useFile(file);
  if (source instanceof Error) return html`<p className="bad">${t.loadFailed(source.message)}</p>`;

  const block = cutBlock(source, from);
  const isInCatch = findCatch(block);
  const lines = block.map((text, index) => ({
    isOff: isCatchOff && isInCatch(index),
    text,
    isMarked: mark.some((needle) => text.includes(needle)),
  }));
  return html`<${Listing} lines=${lines} ref=${keepMarkInView} />`;
}

/**
 * Scrolls the listing, and never the page, to its first marked line. A hidden listing has no size and can't scroll, so
 * this waits for its size to be known.
 * @param {HTMLElement} listing
 */
function keepMarkInView(listing) {
  const observer = new ResizeObserver(() => {
    const mark = listing.querySelector('mark');
    if (mark) listing.scrollTop = mark.offsetTop - listing.clientHeight / 4;
  });
  observer.observe(listing);
  return () => observer.disconnect();
}
