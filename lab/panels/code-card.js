/** @import { ViewProps } from '../lab.js' */
import { useRef, useSyncExternalStore } from 'react';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from '../text.js';
import { LoadedLater } from './loaded-later.js';

const loadCode = () => import('../code/code-panel.js');
const loadEditor = () => import('../own-hook/view.js');

/** From this width on, `lab.css` gives the code a column of its own. */
const hasOwnColumn = matchMedia('(width >= 74em)');

/** @param {() => void} onChange */
function followWidth(onChange) {
  hasOwnColumn.addEventListener('change', onChange);
  return () => hasOwnColumn.removeEventListener('change', onChange);
}

/**
 * The place of the chosen hook's code. On a narrow screen it starts folded, so that the app stays within reach.
 * @param {ViewProps} props
 */
export function CodeCard({ lab, active }) {
  const t = useText(text);
  const hook = lab.useState((state) => state.settings.hook);
  const isEditing = lab.useState((state) => state.editing !== undefined);
  const isWide = useSyncExternalStore(followWidth, () => hasOwnColumn.matches);
  const hasEdited = useRef(false);
  hasEdited.current ||= isEditing;

  return html`<details className="card code" data-code="" open=${isWide || isEditing} hidden=${!active}>
    <summary><h2>${t.code}</h2> <b>${isEditing && hook !== 'custom' ? t.draft : t.hooks[hook]}</b></summary>
    <${LoadedLater} key=${isEditing} load=${isEditing ? loadEditor : loadCode} lab=${lab} active=${active} hasEdited=${hasEdited.current} />
  </details>`;
}
