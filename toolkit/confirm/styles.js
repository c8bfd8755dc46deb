import { createElement } from 'react';

// The fallbacks are the system's colours, so that the components follow the page's `color-scheme`.
const CSS = `
.webmcp {
  --_text: var(--webmcp-text, CanvasText);
  --_surface: var(--webmcp-surface, Canvas);
  --_accent: var(--webmcp-accent, light-dark(#1d4ed8, #93b4ff));
  --_line: var(--webmcp-border, color-mix(in srgb, var(--_text) 22%, transparent));
  --_radius: var(--webmcp-radius, 8px);
  --_muted: color-mix(in srgb, var(--_text) 75%, var(--_surface));
  --_good: var(--webmcp-good, light-dark(#15803d, #4ade80));
  --_warning: var(--webmcp-warning, light-dark(#b45309, #fbbf24));
}
.webmcp, .webmcp * { box-sizing: border-box; }
.webmcp :is(h2, p, pre, dl, dd, fieldset) { margin: 0; }
.webmcp :focus-visible { outline: 2px solid var(--_accent); outline-offset: 2px; }

.webmcp-status { display: inline-flex; align-items: center; gap: 0.5em; }
.webmcp-status::before { content: ''; flex: none; width: 0.7em; height: 0.7em; border: 2px solid; border-radius: 50%; }
.webmcp-status[data-status='reconnecting']::before { border-color: var(--_warning); border-style: dotted; }
.webmcp-status[data-status='ready']::before { border-color: var(--_good); }
.webmcp-status[data-status='connected']::before { border-color: var(--_good); background: var(--_good); }
.webmcp-status + .webmcp-button { margin-inline-start: 0.5em; }

.webmcp-dialog {
  width: min(36rem, 100vw - 2rem); max-width: none; margin: auto; padding: 1.25rem;
  border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 1.5); box-shadow: 0 1rem 3rem #0005;
  color: var(--_text); background: var(--_surface); font-family: var(--webmcp-font, system-ui, sans-serif); line-height: 1.45;
}
.webmcp-dialog[role='alertdialog'] { width: min(28rem, 100vw - 2rem); }
.webmcp-dialog::backdrop { background: #0006; }
.webmcp-dialog h2 { font-size: 1.15rem; }
.webmcp-dialog[open], .webmcp-stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem; overflow-wrap: anywhere; }
.webmcp-row { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: 0.5rem; }
.webmcp-row > :first-child { flex: 1 1 5em; }
.webmcp-row > .webmcp-status { flex-basis: auto; }
.webmcp-note, .webmcp dt { color: var(--_muted); font-size: 0.875em; font-variant-numeric: tabular-nums; }
.webmcp-summary { max-height: 30vh; overflow: auto; font-size: 1.05em; font-weight: 600; }
.webmcp dd + dt { margin-top: 0.5rem; }
.webmcp-problem { padding: 0.5rem 0.75rem; border-inline-start: 3px solid var(--_warning); background: color-mix(in srgb, var(--_warning) 10%, transparent); }
.webmcp-problem ul { max-height: 10em; overflow: auto; margin: 0.25rem 0 0; padding-inline-start: 1.25em; }

.webmcp-button, .webmcp-choices label {
  padding: 0.35em 0.8em; border: 1px solid var(--_line); border-radius: var(--_radius);
  color: var(--_text); background: var(--_surface); font: inherit; cursor: pointer;
}
.webmcp-button[aria-disabled=true] { opacity: 0.5; }
.webmcp-button[data-primary] { border-color: var(--_accent); color: var(--webmcp-on-accent, var(--_surface)); background: var(--_accent); font-weight: 600; }
.webmcp-choices { display: flex; flex-wrap: wrap; gap: 0.4rem; min-width: 0; padding: 0; border: 0; }
.webmcp-choices legend { margin-bottom: 0.5rem; padding: 0; font-weight: 600; }
.webmcp-choices label { display: flex; align-items: center; gap: 0.4em; padding-inline: 0.6em; font-size: 0.9em; }
.webmcp-choices label:has(:checked) { border-color: var(--_accent); }
.webmcp-choices input { margin: 0; accent-color: var(--_accent); }

.webmcp-code {
  max-height: 40vh; overflow: auto; padding: 0.6rem 0.75rem; border-radius: var(--_radius);
  background: color-mix(in srgb, var(--_text) 7%, var(--_surface));
  font: 0.85em / 1.5 ui-monospace, monospace; white-space: pre-wrap; direction: ltr;
}
.webmcp-snippet { display: flex; flex-wrap: wrap; align-items: start; gap: 0.5rem; }
.webmcp-snippet pre { flex: 1 1 20em; min-width: 0; }
.webmcp-snippet output { flex-basis: 100%; }
.webmcp-snippet output:empty { position: absolute; }
`;

/** React moves this element to the head, and keeps one copy however many components render it. */
export const STYLES = createElement('style', { href: 'webmcp-lab-connect', precedence: 'default' }, CSS);
