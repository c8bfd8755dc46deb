/** @import { Lab } from '../lab.js' */
/** @import { ViewName } from '../settings.js' */
import { useCallback, useEffect } from 'react';
import { html } from '../../common/ui/html.js';
import { useLanguage, useText } from '../../common/ui/language.js';
import { Rejections } from '../../devtools/inspector/counters.js';
import { HOOKS, HOOKS_WITH_OWN, VIEW_NAMES } from '../settings.js';
import { text } from '../text.js';
import { readParam, useSearch } from '../url.js';
import { AgentPanel } from './agent-panel.js';
import { Header, Notices } from './header.js';
import { Announcer, Scoreboard } from './scoreboard.js';
import { CodeCard, LoadedLater, loadCallByHand, loadLiveTools, loadSent, VIEWS, ViewSlot } from './views.js';

/** @param {{ lab: Lab }} props */
export function Page({ lab }) {
  const t = useText(text);
  const { language } = useLanguage();
  const hook = lab.useState((state) => state.settings.hook);
  const log = lab.useState((state) => state.log);
  const asked = useSearch((search) => readParam(search, 'view'));
  const view = VIEW_NAMES.find((name) => name === asked);
  const position = view && VIEWS[view].position;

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
    <main>
      <${Notices} lab=${lab} />
      ${viewsAt('page')}
      <div className="bench" data-hook=${hook} hidden=${position === 'page'}>
        <p className="intro" hidden=${view !== undefined}>${t.intro}</p>
        <${Switches} lab=${lab} />
        <${Scoreboard} lab=${lab} />
        ${viewsAt('above')}
        <div className="columns">
          ${viewsAt('side')}
          <${CodeCard} lab=${lab} active=${position !== 'side'} />
          <div className="trip-slot" data-loading=${t.loading} ref=${attachTrip} />
          <div className="side">
            <${AgentPanel} lab=${lab} picture=${html`<${LoadedLater} load=${loadSent} lab=${lab} active />`}>
              <${LoadedLater} load=${loadCallByHand} lab=${lab} active />
            <//>
            <${LoadedLater} load=${loadLiveTools} lab=${lab} active />
            <${Rejections} log=${log} />
          </div>
        </div>
        <${Announcer} lab=${lab} />
      </div>
    </main>
  </div>`;
}

/** @param {{ lab: Lab }} props */
function Switches({ lab }) {
  const t = useText(text);
  const settings = lab.useState((state) => state.settings);
  const hooks = lab.useState((state) => (state.ownHook ? HOOKS_WITH_OWN : HOOKS));
  const alwaysCatches = settings.hook === 'toolkit';

  return html`<div className="switches">
    <div className="hooks" role="radiogroup" aria-label=${t.hook}>
      ${hooks.map(
        (hook) => html`<div key=${hook} data-hook=${hook}>
          <label>
            <input
              type="radio"
              name="hook"
              value=${hook}
              aria-describedby="hint-${hook}"
              checked=${settings.hook === hook}
              onChange=${() => lab.restart({ hook })}
            />
            ${t.hooks[hook]}
          </label>
          <small id="hint-${hook}">${t.hookHints[hook]}</small>
        </div>`,
      )}
    </div>
    <div className="options">
      <label className="check">
        <input type="checkbox" name="strict" checked=${settings.strict} onChange=${() => lab.restart({ strict: !settings.strict })} />
        ${t.strict}
      </label>
      <label className="check" title=${t.catchHints[settings.hook]}>
        <input
          type="checkbox"
          name="catch"
          checked=${settings.catch || alwaysCatches}
          disabled=${alwaysCatches || settings.hook === 'custom'}
          onChange=${() => lab.restart({ catch: !settings.catch })}
        />
        ${t.catch}
      </label>
      <label className="check" title=${t.describedHint}>
        <input type="checkbox" name="described" checked=${settings.described} onChange=${() => lab.restart({ described: !settings.described })} />
        ${t.described}
      </label>
    </div>
    <button type="button" onClick=${() => lab.restart()}>${t.reset}</button>
  </div>`;
}
