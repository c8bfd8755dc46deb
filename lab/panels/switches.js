/** @import { Lab } from '../lab.js' */
import { html } from '../../ui/html.js';
import { useText } from '../../ui/language.js';
import { HOOKS, HOOKS_WITH_OWN } from '../settings.js';
import { text } from '../text.js';

/** @param {{ lab: Lab }} props */
export function Switches({ lab }) {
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
          disabled=${alwaysCatches}
          onChange=${() => lab.restart({ catch: !settings.catch })}
        />
        ${t.catch}
      </label>
    </div>
    <button type="button" onClick=${() => lab.restart()}>${t.reset}</button>
  </div>`;
}
