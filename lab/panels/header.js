// The top of the page: its tabs, the runtime, the language, notices, and the switches of a run.
/** @import { Language } from '../../common/ui/language.js' */
/** @import { Lab } from '../lab.js' */
/** @import { HookName, Settings, ViewName } from '../settings.js' */
import { html } from '../../common/ui/html.js';
import { LANGUAGES, useLanguage, useText } from '../../common/ui/language.js';
import { keysOf, withCode } from '../../common/ui/parts.js';
import { HOOKS, HOOKS_WITH_OWN, VIEW_NAMES } from '../settings.js';
import { text } from '../text.js';
import { hrefWith, useSearch } from '../url.js';
import { Link } from './link.js';

/**
 * Scrolls the current tab into view, because on a phone the tabs don't all fit.
 * @param {HTMLElement | null} tab
 */
const reveal = (tab) => tab?.scrollIntoView({ block: 'nearest', inline: 'center' });

const Logo = () => html`<svg viewBox="0 0 32 32" width="24" height="24" aria-hidden="true">
  <rect width="32" height="32" rx="8" fill="#0b7a63" />
  <path d="M5 18h5l3-9 5 15 3-8h6" fill="none" stroke="#fff" strokeWidth="2.6" strokeLinecap="round" strokeLinejoin="round" />
</svg>`;

/** @param {{ lab: Lab, view?: ViewName }} props */
export function Header({ lab, view }) {
  const t = useText(text);
  const finishedLesson = lab.useState((state) => state.finishedLesson);
  /** @param {ViewName} [name] */
  function paramsFor(name) {
    if (name === 'lessons') return { view: name };
    // Straight after a lesson the timeline shows that lesson's runs, of which the live cart has only the last.
    return { view: name ?? null, lesson: name === 'timeline' && finishedLesson ? `${finishedLesson}` : null };
  }
  return html`<header className="row masthead">
    <h1><${Logo} />WebMCP Lab</h1>
    <nav aria-label=${t.sections}>
      ${[undefined, ...VIEW_NAMES].map(
        (name) => html`<${Link}
          key=${name ?? 'lab'}
          to=${paramsFor(name)}
          ref=${name && name === view ? reveal : undefined}
          aria-current=${name === view ? 'page' : undefined}
        >${t.views[name ?? 'lab']}<//>`,
      )}
    </nav>
    <${RuntimeBadge} lab=${lab} />
    <${LanguageSwitch} />
  </header>`;
}

/**
 * Closes the badge as a menu closes: on Escape, and when the pointer or the focus goes elsewhere.
 * @param {HTMLDetailsElement} badge
 */
function closeLikeAMenu(badge) {
  const listening = new AbortController();
  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (target instanceof Node && !badge.contains(target)) badge.open = false;
  }
  /** @param {KeyboardEvent} event */
  function closeOnEscape({ key }) {
    if (key !== 'Escape' || !badge.open) return;
    badge.open = false;
    badge.querySelector('summary')?.focus();
  }
  addEventListener('pointerdown', closeIfOutside, { signal: listening.signal });
  addEventListener('focusin', closeIfOutside, { signal: listening.signal });
  addEventListener('keydown', closeOnEscape, { signal: listening.signal });
  return () => listening.abort();
}

/** @param {{ lab: Lab }} props */
function RuntimeBadge({ lab }) {
  const t = useText(text);
  useSearch();
  const { name, chrome, reason, hasNative } = lab.runtime;
  const other = name === 'native' ? 'shim' : 'native';
  return html`<details className="runtime" data-runtime=${name} ref=${closeLikeAMenu}>
    <summary>${chrome === 160 ? t.runtime.shim160 : t.runtime[name]}</summary>
    <div className="card">
      <p>${withCode(t.runtimeHelp[reason])}</p>
      ${hasNative && html`<a href=${hrefWith({ runtime: other, chrome: null })}>${t.switchTo[other]}</a>`}
      ${chrome !== 160 && html`<a href=${hrefWith({ runtime: null, chrome: '160' })}>${t.switchTo.shim160}</a>`}
      ${chrome === 160 && html`<a href=${hrefWith({ runtime: 'shim', chrome: null })}>${t.switchTo.shim156}</a>`}
    </div>
  </details>`;
}

function LanguageSwitch() {
  const t = useText(text);
  const { language } = useLanguage();
  /** @param {{ target: { value: Language } }} event */
  const choose = (event) => useLanguage.setState({ language: event.target.value });
  return html`<select aria-label=${t.language} value=${language} onChange=${choose}>
    ${Object.entries(LANGUAGES).map(([code, name]) => html`<option key=${code} value=${code} lang=${code}>${name}</option>`)}
  </select>`;
}

/** @param {{ lab: Lab }} props */
export function Notices({ lab }) {
  const t = useText(text);
  const { language } = useLanguage();
  const notices = lab.useState((state) => state.notices);

  if (notices.length === 0) return null;
  return html`<div className="notice" role="alert">
    <div>${notices.map((notice, index) => html`<p key=${index}>${notice(language)}</p>`)}</div>
    <button type="button" onClick=${() => lab.useState.setState({ notices: [] })}>${t.dismiss}</button>
  </div>`;
}

/** @param {{ lab: Lab }} props */
export function Switches({ lab }) {
  const t = useText(text);
  const settings = lab.useState((state) => state.settings);
  const hooks = lab.useState((state) => (state.ownHook ? HOOKS_WITH_OWN : HOOKS));

  return html`<div className="row switches">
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
    <div className="options"><${Options} hook=${settings.hook} settings=${settings} onChange=${lab.restart} /></div>
    <button type="button" onClick=${() => lab.restart()}>${t.reset}</button>
  </div>`;
}

/**
 * The three checkboxes. Side by side has them too, for every hook at once.
 * @param {{ hook?: HookName, settings: Settings, onChange(change: Partial<Settings>): unknown }} props
 */
export function Options({ hook, settings, onChange }) {
  const t = useText(text);
  const hints = { strict: undefined, catch: hook && t.catchHints[hook], described: t.describedHint };
  const checked = { ...settings, catch: settings.catch || hook === 'toolkit' };
  return keysOf(hints).map(
    (name) => html`<label key=${name} className="check" title=${hints[name]}>
      <input
        type="checkbox"
        name=${name}
        checked=${checked[name] ?? false}
        disabled=${name === 'catch' && (hook === 'toolkit' || hook === 'custom')}
        onChange=${() => onChange({ [name]: !settings[name] })}
      />
      ${t[name]}
    </label>`,
  );
}
