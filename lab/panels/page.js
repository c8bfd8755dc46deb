/** @import { PropsWithChildren } from 'react' */
/** @import { Lab } from '../lab.js' */
/** @import { ViewName } from '../settings.js' */
import { useCallback, useEffect } from 'react';
import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { VIEW_NAMES } from '../settings.js';
import { text } from '../text.js';
import { readParam, useSearch } from '../url.js';
import { AgentPanel } from './agent-panel.js';
import { Header, Notices, Switches } from './header.js';
import { Announcer, Scoreboard } from './scoreboard.js';
import { CodeCard, LoadedLater, loadCallByHand, loadLiveTools, loadSent, VIEWS, ViewSlot } from './views.js';

/** @param {{ lab: Lab }} props */
export function Page({ lab }) {
  const t = useText(text);
  const { language } = useLanguage();
  const asked = useSearch((search) => readParam(search, 'view'));
  const view = VIEW_NAMES.find((name) => name === asked);
  const position = view && VIEWS[view].position;
  const hidesBench = position === 'page';

  useEffect(() => {
    document.documentElement.lang = language;
    document.title = view ? `${t.views[view]} · WebMCP Lab` : 'WebMCP Lab';
  }, [language, view, t]);

  // The app has a React root of its own, so nothing that the lab renders causes a commit there.
  const attachTrip = useCallback((/** @type {HTMLElement | null} */ slot) => slot?.append(lab.tripElement), [lab]);

  /** @param {(typeof VIEWS)[ViewName]['position']} where */
  const viewsAt = (where) =>
    VIEW_NAMES.filter((name) => VIEWS[name].position === where).map(
      (name) => html`<${ViewSlot} key=${name} name=${name} lab=${lab} active=${name === view} />`,
    );

  return html`<div className="page">
    <${Header} lab=${lab} view=${view} />
    <main className="stack">
      <${Notices} lab=${lab} />
      ${viewsAt('page')}
      <${Bench} lab=${lab} hidden=${hidesBench}>
        <p className="intro muted" hidden=${view !== undefined}>${t.intro}</p>
        <${Switches} lab=${lab} />
        <${Scoreboard} lab=${lab} />
        ${viewsAt('above')}
        <div className="stack columns">
          ${viewsAt('side')}
          <${CodeCard} lab=${lab} active=${!hidesBench && position !== 'side'} />
          <div className="trip-slot" data-loading=${t.loading} ref=${attachTrip} />
          <div className="stack side">
            <${AgentPanel} lab=${lab} picture=${html`<${LoadedLater} load=${loadSent} lab=${lab} />`}>
              <${LoadedLater} load=${loadCallByHand} lab=${lab} waits=${hidesBench} />
            <//>
            <${LoadedLater} load=${loadLiveTools} lab=${lab} waits=${hidesBench} />
          </div>
        </div>
        <${Announcer} lab=${lab} />
      <//>
    </main>
  </div>`;
}

/**
 * Gives its children the chosen hook's colour. Only this renders for that, and not the whole page.
 * @param {PropsWithChildren<{ lab: Lab, hidden: boolean }>} props
 */
function Bench({ lab, hidden, children }) {
  const hook = lab.useState((state) => state.settings.hook);
  return html`<div className="stack bench" data-hook=${hook} hidden=${hidden}>${children}</div>`;
}
