/** @import { ViewName } from '../view-names.js' */
/** @import { ViewEntry } from '../views.js' */
/** @import { ViewProps } from '../lab.js' */
import { useState } from 'react';
import { html } from '../../ui/html.js';
import { VIEWS } from '../views.js';
import { LoadedLater } from './loaded-later.js';

/** @param {ViewEntry} view */
function hasWorkToResume({ resumesIfStored }) {
  try {
    return resumesIfStored !== undefined && localStorage.getItem(resumesIfStored) !== null;
  } catch {
    return false;
  }
}

/**
 * Loads a view when it is first opened, then keeps it, so that its state survives a visit to another view.
 * @param {ViewProps & { name: ViewName }} props
 */
export function ViewSlot({ name, lab, active }) {
  const [isWanted, setIsWanted] = useState(() => hasWorkToResume(VIEWS[name]));
  if (active && !isWanted) setIsWanted(true);

  if (!isWanted) return null;
  return html`<div className="view" data-view=${name} hidden=${!active}>
    <${LoadedLater} load=${VIEWS[name].load} lab=${lab} active=${active} />
  </div>`;
}
