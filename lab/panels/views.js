// The parts of the page that load on demand: each view, the code beside the cart, the list of tools, and the picture of
// the requests.
/** @import { ViewProps } from '../lab.js' */
/** @import { ViewName } from '../settings.js' */
import { Suspense, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { PAIRING_KEY } from '../settings.js';
import { text } from '../text.js';

/**
 * @typedef {object} ViewEntry
 * @property {'above' | 'side' | 'page'} position Above the live app, beside it, or instead of it.
 * @property {() => boolean} [hasWorkToResume] If this returns true, the view loads at the start, hidden.
 * @property {() => Promise<{ View: import('react').ComponentType<ViewProps> }>} load
 */

/**
 * A view's code, text and styles load only when it is opened.
 * @type {Record<ViewName, ViewEntry>}
 */
export const VIEWS = {
  lessons: { position: 'side', load: () => import('../lessons/view.js') },
  compare: { position: 'page', load: () => import('../compare/view.js') },
  timeline: { position: 'above', load: () => import('../timeline/view.js') },
  checker: { position: 'page', load: () => import('../hook-checker/view.js') },
  connect: { position: 'side', load: () => import('../connect/view.js'), hasWorkToResume: hasPairing },
  video: { position: 'page', load: () => import('../video/view.js') },
};

/** Whether a relay is to be reconnected, or has yet to hear that its pairing has ended. */
function hasPairing() {
  return [PAIRING_KEY, `${PAIRING_KEY}:ended`].some((key) => {
    try {
      return Object.keys(JSON.parse(localStorage.getItem(key) ?? '').pairings).length > 0;
    } catch {
      return false;
    }
  });
}

/**
 * Loads a view when it is first opened, then keeps it, so that its state survives a visit to another view.
 * @param {ViewProps & { name: ViewName }} props
 */
export function ViewSlot({ name, lab, active }) {
  const [isWanted, setIsWanted] = useState(() => VIEWS[name].hasWorkToResume?.() ?? false);
  if (active && !isWanted) setIsWanted(true);

  if (!isWanted) return null;
  return html`<div className="view" data-view=${name} hidden=${!active}>
    <${LoadedLater} load=${VIEWS[name].load} lab=${lab} active=${active} />
  </div>`;
}

const loadCode = () => import('../code/code-panel.js');
const loadEditor = () => import('../own-hook/view.js');
export const loadSent = () => import('../sent/view.js');
export const loadLiveTools = async () => ({ View: (await import('./live-tools.js')).LiveTools });
export const loadCallByHand = async () => ({ View: (await import('./live-tools.js')).CallByHand });

/** From this width on, `lab.css` gives the code a column of its own. */
const hasOwnColumn = matchMedia('(width >= 74em)');

/** @param {() => void} onChange */
function followWidth(onChange) {
  hasOwnColumn.addEventListener('change', onChange);
  return () => hasOwnColumn.removeEventListener('change', onChange);
}

/**
 * The card that shows the chosen hook's code. On a narrow screen it starts folded, so that the app stays within reach.
 * @param {ViewProps} props
 */
export function CodeCard({ lab, active }) {
  const t = useText(text);
  const hook = lab.useState((state) => state.settings.hook);
  const isEditing = lab.useState((state) => state.editing !== undefined);
  const isWide = useSyncExternalStore(followWidth, () => hasOwnColumn.matches);
  // The code waits for the app's first mount, so that loading it doesn't delay the cart.
  const hasMounted = lab.useState((state) => state.runNumber > 1 || !state.isLoading);
  const hasEdited = useRef(false);
  hasEdited.current ||= isEditing;

  return html`<details className="card code" data-code="" open=${isWide || isEditing} hidden=${!active}>
    <summary><h2>${t.code}</h2> <b>${isEditing && hook !== 'custom' ? t.draft : t.hooks[hook]}</b></summary>
    ${hasMounted && html`<${LoadedLater} key=${isEditing} load=${isEditing ? loadEditor : loadCode} waits=${!active} lab=${lab} active=${active} hasEdited=${hasEdited.current} />`}
  </details>`;
}

/**
 * Shows a part of the page whose code isn't needed to start the lab, and says so if that code can't load. A part that
 * is out of sight `waits`, and loads only once it is shown.
 * @param {ViewProps & Pick<ViewEntry, 'load'> & { waits?: boolean }} props
 */
export function LoadedLater({ load, waits, ...props }) {
  const t = useText(text);
  const [loaded, setLoaded] = useState(
    /** @type {{ View?: import('react').ComponentType<ViewProps>, error?: unknown }} */ ({}),
  );
  useEffect(() => {
    if (!waits) load().then(setLoaded, (error) => setLoaded({ error }));
  }, [load, waits]);

  if (loaded.error) return html`<p className="notice" role="alert">${t.loadFailed(String(loaded.error))}</p>`;
  const loading = html`<p className="muted">${t.loading}</p>`;
  return html`<${Suspense} fallback=${loading}>${loaded.View ? html`<${loaded.View} ...${props} />` : loading}<//>`;
}
