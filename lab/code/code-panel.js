// The chosen hook's source, and which of its lines did something in the latest step.
/** @import { Effect } from '../run.js' */
/** @import { HookLine } from './hook-source.js' */
/** @import { Lab } from '../lab.js' */

import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { CART_TOOLS } from '../cart-view.js';
import { HOOKS } from '../settings.js';
import { urlOf, useFile } from '../source/files.js';
import { Listing } from '../source/listing.js';
import { text as labText } from '../text.js';
import { HOOKS_FILE, TOOLKIT_FILE, teachingLines, toolkitLines } from './hook-source.js';
import { text } from './text.js';

/**
 * The lines that can have each effect. If a line had several, the first is named.
 * @type {[Effect['kind'], RegExp][]}
 */
const LINES_THAT = [
  ['stale', /^ {2}}, \[/],
  ['unhandled', /\.catch\(/],
  ['register', /\.registerTool\(|useRegisterTool\(/],
  ['abort', /controller\.abort\(\)|useRegisterTool\(/],
];

/**
 * @param {HookLine} line
 * @param {readonly Effect[]} effects
 */
function lightOf({ text, isShared }, effects) {
  for (const [kind, pattern] of LINES_THAT) {
    if (!pattern.test(text)) continue;
    const caused = effects.filter((effect) => effect.kind === kind && (isShared || CART_TOOLS.includes(effect.tool)));
    if (caused[0]) return { kind, id: caused[0].index, count: caused.length };
  }
  return undefined;
}

/**
 * Closing the editor removes the button that had the focus, so the button that opened it takes the focus back.
 * @param {HTMLElement | null} button
 */
function takeLostFocus(button) {
  if (document.activeElement === document.body) button?.focus({ preventScroll: true });
}

/**
 * The chosen hook's source, in which a line lights up when it has just cost something.
 * @param {{ lab: Lab, hasEdited?: boolean }} props
 */
export function View({ lab, hasEdited }) {
  const t = useText(text);
  const { loadFailed } = useText(labText);
  const { settings, log, latestEffects } = lab.useState();
  const effects = useLog(log, latestEffects);
  const hook = HOOKS.find((name) => name === settings.hook) ?? 'contract';
  const file = hook === 'toolkit' ? TOOLKIT_FILE : HOOKS_FILE;
  const source = useFile(file);
  if (source instanceof Error) return html`<p className="notice" role="alert">${loadFailed(source.message)}</p>`;

  const shown = hook === 'toolkit' ? toolkitLines(source) : teachingLines(source, { ...settings, hook });
  const lines = shown.map((line) => {
    const light = lightOf(line, effects);
    return { ...line, light: light && { ...light, label: t.lights[light.kind](light.count) } };
  });
  const note = lines.some(({ isOff }) => isOff)
    ? t.catchOff
    : lines.some(({ isMarked }) => isMarked)
      ? t.differs
      : t.lightsUp;

  return html`<div className="code-body">
    <${Listing} lines=${lines} />
    <footer className="row">
      ${hook !== 'toolkit' && html`<button type="button" ref=${hasEdited ? takeLostFocus : undefined} onClick=${() => lab.useState.setState({ editing: hook })}>${t.edit}</button>`}
      <small>${note}</small>
      <small><a href=${urlOf(file)} target="_blank">${file}</a></small>
    </footer>
  </div>`;
}
