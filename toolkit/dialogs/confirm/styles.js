// The styles of both dialogs and of the connection's status.

/** What an app can set to change the appearance. */
const THEME = ['text', 'surface', 'accent', 'on-accent', 'border', 'good', 'warning', 'radius', 'font']
  .map((name) => `--webmcp-${name}`)
  .concat('color-scheme');

// The id in the outer selector matches nothing. It makes every rule outweigh an app's reset and its own rules for
// buttons and dialogs. Sizes are in em, because apps change the size of a rem.
const CSS = `
:is(.webmcp, .webmcp *):not(#webmcp-none) {
  &:where(.webmcp-dialog, .webmcp-dialog *) { all: revert; }
  & { box-sizing: border-box; }
  /* The fallbacks are the system's colours, so that the components follow the page's color-scheme. */
  &.webmcp {
    --_text: var(--webmcp-text, CanvasText);
    --_surface: var(--webmcp-surface, Canvas);
    --_accent: var(--webmcp-accent, light-dark(#1d4ed8, #93b4ff));
    --_line: var(--webmcp-border, color-mix(in srgb, var(--_text) 22%, transparent));
    --_radius: var(--webmcp-radius, 8px);
    --_muted: color-mix(in srgb, var(--_text) 75%, var(--_surface));
    --_tint: color-mix(in srgb, var(--_text) 7%, var(--_surface));
    --_good: var(--webmcp-good, light-dark(#15803d, #4ade80));
    --_warning: var(--webmcp-warning, light-dark(#b45309, #fbbf24));
  }
  &:is(h2, p, pre, dl, dd, fieldset) { margin: 0; }
  &:not(dialog):focus-visible { outline: 2px solid var(--_accent); outline-offset: 2px; }

  &.webmcp-status { display: inline-flex; align-items: center; gap: 0.5em; }
  &.webmcp-status::before { content: ''; flex: none; width: 0.7em; height: 0.7em; border: 2px solid; border-radius: 50%; }
  &[data-status='reconnecting']::before { border-color: var(--_warning); border-style: dotted; }
  &[data-status='ready']::before { border-color: var(--_good); }
  &[data-status='connected']::before { border-color: var(--_good); background: var(--_good); }
  .webmcp-status + &.webmcp-button { margin-inline-start: 0.5em; }

  &.webmcp-dialog {
    width: min(36em, 100vw - 2em); max-width: none; padding: 1.25em;
    border: 1px solid var(--_line); border-radius: calc(var(--_radius) * 1.5); box-shadow: 0 1em 3em #0005;
    color: var(--_text); background: var(--_surface); font: medium / 1.45 var(--webmcp-font, system-ui, sans-serif);
    /* These are inherited. Some modals turn off pointer events on the body. */
    pointer-events: auto; text-align: start; text-transform: none; letter-spacing: normal; white-space: normal;
  }
  &.webmcp-dialog[role='alertdialog'][open] { display: flex; flex-direction: column; width: min(28em, 100vw - 2em); max-height: calc(100dvh - 2em); }
  &.webmcp-dialog::backdrop { background: #0006; pointer-events: auto; }
  .webmcp-dialog &:is(h2) { font-size: 1.15em; }
  &.webmcp-dialog[open], &.webmcp-stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75em; overflow-wrap: anywhere; }
  &.webmcp-row { display: flex; flex-wrap: wrap; align-items: center; justify-content: end; gap: 0.5em; }
  .webmcp-row > &:first-child { flex: 1 1 5em; }
  .webmcp-row > &.webmcp-status { flex-basis: auto; }
  @media (width < 30em) { .webmcp-row > &.webmcp-note { flex-basis: 100%; } }
  &.webmcp-note { color: var(--_muted); font-size: 0.875em; font-variant-numeric: tabular-nums; }
  &.webmcp-problem { padding: 0.5em 0.75em; border-inline-start: 3px solid var(--_warning); background: color-mix(in srgb, var(--_warning) 10%, transparent); }
  .webmcp-problem &:is(ul) { max-height: 10em; overflow: auto; margin: 0.25em 0 0; padding-inline-start: 1.25em; }

  &.webmcp-button, .webmcp-choices &:is(label) {
    padding: 0.35em 0.8em; border: 1px solid var(--_line); border-radius: var(--_radius);
    color: var(--_text); background: var(--_surface); font: inherit; cursor: pointer;
  }
  &.webmcp-button[aria-disabled=true] { opacity: 0.5; }
  &.webmcp-button[data-primary] { border-color: var(--_accent); color: var(--webmcp-on-accent, var(--_surface)); background: var(--_accent); font-weight: 600; }
  &.webmcp-choices { display: flex; flex-wrap: wrap; gap: 0.4em; min-width: 0; padding: 0; border: 0; }
  .webmcp-choices &:is(legend) { margin-bottom: 0.5em; padding: 0; font-weight: 600; }
  .webmcp-choices &:is(label) { display: flex; align-items: center; gap: 0.4em; padding-inline: 0.6em; font-size: 0.9em; }
  .webmcp-choices &:is(label):has(:checked) { border-color: var(--_accent); }
  .webmcp-choices &:is(input) { margin: 0; accent-color: var(--_accent); }

  &:is(code), &.webmcp-code { font: 0.85em / 1.5 ui-monospace, monospace; }
  &.webmcp-code {
    max-height: 30vh; overflow: auto; padding: 0.7em 0.9em; border-radius: var(--_radius);
    background: var(--_tint); white-space: pre-wrap; direction: ltr;
  }
  &.webmcp-snippet { display: flex; flex-wrap: wrap; align-items: start; gap: 0.5em; }
  .webmcp-snippet &:is(pre) { flex: 1 1 20em; min-width: 0; max-height: 40vh; }
  .webmcp-snippet &:is(output) { flex-basis: 100%; }
  .webmcp-snippet &:is(output):empty { position: absolute; }

  /* Only the request scrolls, so that the notice of what is out of sight stays beside the buttons. */
  &.webmcp-request { min-height: 3em; margin: -0.25em; padding: 0.25em; overflow: auto; overscroll-behavior: contain; }
  .webmcp-request > &.webmcp-stack { gap: 0.25em; }
  &.webmcp-changed { margin-bottom: 0.5em; }
  &.webmcp-summary { font-size: 1.05em; font-weight: 600; }
  &.webmcp-out-of-sight {
    flex: none; overflow: hidden; padding: 0.45em 0.75em; border: 0; border-radius: var(--_radius); cursor: pointer;
    color: var(--_text); background: color-mix(in srgb, var(--_warning) 16%, var(--_surface));
    font: inherit; font-size: 0.875em; text-align: start; text-overflow: ellipsis; white-space: nowrap;
  }
  &.webmcp-out-of-sight::before { content: '↑ ' / ''; }
  &.webmcp-out-of-sight[data-below=true]::before { content: '↓ ' / ''; }
  .webmcp-out-of-sight &:is(b) { margin-inline-end: 0.25em; }

  &.webmcp-arguments { margin-top: 0.5em; padding: 0.15em 0.8em; border: 1px solid var(--_line); border-radius: var(--_radius); font-size: 0.9em; }
  @media (width < 30em) { &.webmcp-arguments { padding-inline: 0; border-inline: 0; border-radius: 0; font-size: 0.875em; } }
  &.webmcp-arguments:not(:has(dt)) { display: none; }
  .webmcp-rows > &:is(dl) { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); column-gap: 1em; }
  .webmcp-rows[data-list=true] > &:is(dl) { column-gap: 0.6em; }
  .webmcp-rows > dl > & { display: grid; grid-column: 1 / -1; grid-template-columns: subgrid; }
  .webmcp-arguments > * > dl > & { padding-block: 0.3em; }
  .webmcp-arguments > * > dl > * + & { border-top: 1px solid color-mix(in srgb, var(--_line) 50%, transparent); }
  .webmcp-rows &:is(dt, i) { color: var(--_muted); font-variant-numeric: tabular-nums; }
  .webmcp-rows &:is(code) { font-size: 0.95em; line-height: 1; }
  [data-nested=true] > &, [data-field]:has([data-folded=false]) > &, [data-indented=false] > dl > * > & { grid-column: 1 / -1; }
  [data-nested=true] > dd > &[data-indented=true] { margin: 0.15em 0.1em; padding-inline-start: 0.7em; border-inline-start: 2px solid var(--_line); }

  /* A value has its own direction and is clipped, so that it can't reorder or paint over its neighbours. */
  &.webmcp-text { display: block; overflow: clip; white-space: pre-wrap; }
  .webmcp-rows &.webmcp-text { width: fit-content; max-width: 100%; unicode-bidi: plaintext; }
  &.webmcp-text[data-folded=true] { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; }
  .webmcp-summary &.webmcp-text[data-folded=true] { -webkit-line-clamp: 4; }
  &.webmcp-text[data-folded=false] { max-height: 12em; overflow: auto; padding: 0.3em 0.5em; border-radius: calc(var(--_radius) / 2); background: var(--_tint); }
  .webmcp-text &:is(mark) {
    padding: 0 0.2em; border-radius: 0.25em; color: inherit; background: color-mix(in srgb, var(--_warning) 25%, transparent);
    font: 0.85em ui-monospace, monospace; direction: ltr; unicode-bidi: isolate;
  }
  &.webmcp-more {
    min-height: 24px; padding: 0; border: 0; color: var(--_accent); background: none; cursor: pointer;
    font: inherit; font-size: 0.9em; font-weight: 500; text-align: start; text-decoration: underline; text-underline-offset: 0.2em;
  }
}
`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * Adds the styles to the element's document or shadow root, once. It can be used as a ref.
 * A Content Security Policy would block a `<style>` element, but it allows a constructed style sheet.
 * @param {Element | null} element
 */
export function adoptStyles(element) {
  const root = element?.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot) || !root.adoptedStyleSheets) return;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(CSS);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}

/**
 * Gives an element in a portal the theme that it would have inherited where the app renders it.
 * @param {Element} anchorInApp
 * @param {HTMLElement} element
 */
export function copyTheme(anchorInApp, element) {
  const inherited = getComputedStyle(anchorInApp);
  for (const name of THEME) element.style.setProperty(name, inherited.getPropertyValue(name));
}
