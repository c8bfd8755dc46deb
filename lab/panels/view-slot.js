/** @import { ViewName } from '../view-names.js' */
/** @import { ViewEntry } from '../views.js' */
/** @import { ViewProps } from '../lab.js' */
import { Suspense, useEffect, useState } from 'react';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from '../text.js';
import { VIEWS } from '../views.js';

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
  const t = useText(text);
  const [loaded, setLoaded] = useState(
    /** @type {{ View?: import('react').ComponentType<ViewProps>, error?: unknown } | null} */ (null),
  );

  useEffect(() => {
    if (!loaded && (active || hasWorkToResume(VIEWS[name])))
      VIEWS[name].load().then(setLoaded, (error) => setLoaded({ error }));
  }, [active, loaded, name]);

  if (!active && !loaded) return null;
  const loading = html`<p className="muted">${t.loading}</p>`;
  const failure = html`<p className="notice" role="alert">${t.loadFailed(String(loaded?.error))}</p>`;
  return html`<div className="view" data-view=${name} hidden=${!active}>
    <${Suspense} fallback=${loading}>
      ${loaded?.View ? html`<${loaded.View} lab=${lab} active=${active} />` : loaded ? failure : loading}
    <//>
  </div>`;
}
