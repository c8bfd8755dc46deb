/** @import { ViewProps } from '../lab.js' */
/** @import { ViewEntry } from '../views.js' */
import { Suspense, useEffect, useState } from 'react';
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { text } from '../text.js';

/**
 * Shows a part of the page whose code isn't needed to start the lab, and says so if that code can't load.
 * @param {ViewProps & Pick<ViewEntry, 'load'>} props
 */
export function LoadedLater({ load, ...props }) {
  const t = useText(text);
  const [loaded, setLoaded] = useState(
    /** @type {{ View?: import('react').ComponentType<ViewProps>, error?: unknown }} */ ({}),
  );
  useEffect(() => {
    load().then(setLoaded, (error) => setLoaded({ error }));
  }, [load]);

  if (loaded.error) return html`<p className="notice" role="alert">${t.loadFailed(String(loaded.error))}</p>`;
  const loading = html`<p className="muted">${t.loading}</p>`;
  return html`<${Suspense} fallback=${loading}>${loaded.View ? html`<${loaded.View} ...${props} />` : loading}<//>`;
}
