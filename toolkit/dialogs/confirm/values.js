'use client';
// Shows a call's arguments as labelled rows. A long text or list is folded, so that the fields after it stay in view.
/** @import { ReactNode } from 'react' */
/** @import { PromptText } from './text.js' */
import { Fragment, useMemo, useState } from 'react';
import { html } from '../../../common/ui/html.js';
import { Button } from './button.js';
import { reveal, splitAtInvisible } from './invisible.js';

/** A text is folded if it has more characters or lines than this. */
const VALUE_FITS = { characters: 100, lines: 3 };
export const SUMMARY_FITS = { characters: 400, lines: 8 };
/** Opening a text shows this many characters, and each further press twice as many. */
const OPENED_CHARACTERS = 20_000;
/** Escapes are highlighted up to this number, since each highlight is an element. */
const MAX_HIGHLIGHTS = 200;

/** The most rows that a prompt opens with, however large its arguments are. */
const MAX_ROWS = 400;
/** The most entries that an object opens with, and how many more each press shows. */
const ENTRIES_AT_ONCE = 100;
const ROWS_PER_OPENED_ENTRY = 20;
const MAX_INDENTS = 6;

/**
 * The start of a text, without half a character at its end.
 * @param {number} end
 * @param {string} value
 */
const cutAt = (end, value) => (value.length > end ? `${value.slice(0, end).replace(/[\ud800-\udbff]$/, '')}…` : value);

/**
 * A text with its invisible characters shown as escapes.
 * @param {string} value
 */
function highlight(value) {
  const parts = splitAtInvisible(value);
  if (parts.length > 2 * MAX_HIGHLIGHTS) return parts.join('');
  return parts.map((part, index) => (index % 2 ? html`<mark key=${index}>${part}</mark>` : part));
}

/**
 * Any text that an agent could have written.
 * @param {{ value: string, text: PromptText, id?: string, fits?: typeof VALUE_FITS }} props
 */
export function FoldedText({ value, text, id, fits = VALUE_FITS }) {
  const [opened, setOpened] = useState(0);
  const length = useMemo(() => [...value].length, [value]);
  // An emoji takes two of the units that `slice` counts.
  const end = opened || 2 * fits.characters;
  const shown = useMemo(() => highlight(cutAt(end, value)), [end, value]);
  const isShort =
    length <= fits.characters && [...reveal(value)].length <= fits.characters && value.split('\n').length <= fits.lines;
  if (isShort) return html`<span id=${id} className="webmcp-text">${shown}</span>`;

  const isWhole = opened >= value.length;
  const next = isWhole ? 0 : 2 * opened || OPENED_CHARACTERS;
  const label = next >= value.length ? text.showAll(length) : text.showMore(length);
  return html`
    <${Fragment}>
      <span id=${id} className="webmcp-text" data-folded=${!opened} tabIndex=${opened ? 0 : undefined}>${shown}</span>
      <${Button} className="webmcp-more" aria-expanded=${opened > 0} onPress=${() => setOpened(next)}>
        ${isWhole ? text.showLess : label}
      <//>
    <//>
  `;
}

/**
 * Puts a text in quotes if it would pass for another kind of value, or if it starts or ends with a space.
 * @param {string} value
 * @param {PromptText} text
 */
function quoteIfUnclear(value, text) {
  const otherKinds = ['true', 'false', 'null', text.emptyText, text.emptyList, text.emptyObject];
  if (value.length > VALUE_FITS.characters) return value;
  const isUnclear = otherKinds.includes(value) || !Number.isNaN(Number(value)) || /^[\s“]|\s$/.test(value);
  return isUnclear ? `“${value}”` : value;
}

/**
 * A value that has no entries.
 * @param {{ value: unknown, text: PromptText }} props
 */
function PlainValue({ value, text }) {
  if (value === '') return html`<i>${text.emptyText}</i>`;
  if (value && typeof value === 'object')
    return html`<i>${Array.isArray(value) ? text.emptyList : text.emptyObject}</i>`;
  if (typeof value === 'string') return html`<${FoldedText} value=${quoteIfUnclear(value, text)} text=${text} />`;
  return html`<code>${String(value)}</code>`;
}

/** @param {unknown} value */
const hasEntries = (value) => typeof value === 'object' && Object.keys(value ?? {}).length > 0;

/**
 * How many entries are shown until the person asks for more. A list shows only its start, as a long text does.
 * @param {object} value
 */
function entriesAtFirst(value) {
  if (!Array.isArray(value)) return ENTRIES_AT_ONCE;
  if (value.slice(0, 5).some(hasEntries)) return value.length > 2 ? 1 : 2;
  return value.length > 5 ? 3 : 5;
}

/**
 * The entries of an object or a list. `data-field` names a row for the notice of what is out of sight.
 * @param {object} props
 * @param {Record<string, unknown>} props.value
 * @param {PromptText} props.text
 * @param {string} [props.field] The name of the field that holds the value.
 * @param {number} [props.maxRows] Shared among the entries, so that a large one can't crowd out those after it.
 * @param {number} [props.depth]
 * @returns {ReactNode}
 */
export function Rows({ value, text, field = '', maxRows = MAX_ROWS, depth = 0 }) {
  const [opened, setOpened] = useState(0);
  const keys = useMemo(() => Object.keys(value), [value]);
  const isList = Array.isArray(value);
  const atFirst = Math.min(keys.length, entriesAtFirst(value), maxRows);
  const shownKeys = keys.slice(0, atFirst + opened);
  const left = keys.length - shownKeys.length;

  const rows = shownKeys.map((key, index) => {
    const entry = value[key];
    const name = isList ? field : reveal(cutAt(40, key));
    const label = isList ? index + 1 : html`<${FoldedText} value=${quoteIfUnclear(key, text)} text=${text} />`;
    if (!hasEntries(entry)) {
      return html`<div key=${key} data-field=${name}><dt>${label}</dt><dd><${PlainValue} value=${entry} text=${text} /></dd></div>`;
    }
    const share = index < atFirst ? Math.floor(maxRows / atFirst) - 1 : ROWS_PER_OPENED_ENTRY;
    const isSimpleList = Array.isArray(entry) && !entry.some(hasEntries);
    return html`
      <div key=${key} data-nested=${!isList && !isSimpleList}>
        <dt>${label}</dt>
        <dd><${Rows} value=${entry} text=${text} field=${name} maxRows=${share} depth=${depth + 1} /></dd>
      </div>
    `;
  });
  const showMore = isList ? text.showItems : text.showFields;
  return html`
    <div className="webmcp-rows" data-list=${isList} data-indented=${depth < MAX_INDENTS}>
      <dl>${rows}</dl>
      ${
        atFirst < keys.length &&
        html`
          <${Button} className="webmcp-more" data-field=${field} data-count=${left} aria-expanded=${opened > 0}
            onPress=${() => setOpened(left ? opened + ENTRIES_AT_ONCE : 0)}>
            ${left ? showMore(Math.min(left, ENTRIES_AT_ONCE), left) : text.showLess}
          <//>
        `
      }
    </div>
  `;
}
