// The same form written twice, for the lesson "Forms as tools".
/** @import { ChangeEvent } from 'react' */
/** @import { ToolSubmitEvent } from '../../shim/index.js' */
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { ExtraProps } from './types.ts' */
import { Fragment, useCallback, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf } from '../../common/ui/parts.js';
import { attachFormTools } from '../../shim/index.js';
import { useFormTool } from '../../toolkit/index.js';
import { extensionPoint } from '../../webmcp-shim.js';
import { useAudit } from './audit.js';
import { text } from './text.js';

/** @typedef {{ passport: string, wheelchair: boolean }} Details */
/** @typedef {{ save(details: Details): void }} FormProps */

const DESCRIPTION = 'Saves the details of a passenger.';
const SAVED = 'The details are saved.';

/** Returns two controlled fields, and the state behind them. */
function useDetails() {
  const t = useText(text);
  const [passport, setPassport] = useState('');
  const [wheelchair, setWheelchair] = useState(false);
  /** @param {ChangeEvent<HTMLInputElement>} event */
  const onType = (event) => setPassport(event.target.value);
  /** @param {ChangeEvent<HTMLInputElement>} event */
  const onTick = (event) => setWheelchair(event.target.checked);

  // The descriptions stand in for the labels, so that the contract stays in English.
  const fields = html`<${Fragment}>
    <label>
      ${t.passport}
      <input type="text" name="passport" value=${passport} onChange=${onType} toolparamdescription="A passport number." />
    </label>
    <label className="check">
      <input type="checkbox" name="wheelchair" checked=${wheelchair} onChange=${onTick} toolparamdescription="Asks for a wheelchair." />
      ${t.wheelchair}
    </label>
    <button type="submit">${t.save}</button>
  <//>`;
  return { details: { passport, wheelchair }, fields };
}

/** @param {FormProps} props */
function PlainForm({ save }) {
  const { details, fields } = useDetails();
  /** @param {{ nativeEvent: ToolSubmitEvent }} event */
  function onSubmit({ nativeEvent }) {
    nativeEvent.preventDefault();
    save(details);
    if (nativeEvent.agentInvoked) nativeEvent.respondWith(Promise.resolve(SAVED));
  }
  return html`<form toolname="save_with_plain_form" tooldescription=${DESCRIPTION} toolautosubmit="" onSubmit=${onSubmit}>
    ${fields}
  </form>`;
}

/** @param {FormProps} props */
function HookForm({ save }) {
  const { details, fields } = useDetails();
  const formProps = useFormTool({
    name: 'save_with_form_hook',
    description: DESCRIPTION,
    autoSubmit: true,
    onSubmit() {
      save(details);
      return SAVED;
    },
  });
  return html`<form ...${formProps}>${fields}</form>`;
}

/**
 * Shows a form, and what the app has saved from it.
 * @param {{ log: Log, tool: string, name: 'plain' | 'hook', Form: typeof PlainForm }} props
 */
function SavedForm({ log, tool, name, Form }) {
  const t = useText(text);
  const [saved, save] = useState(/** @type {Details | null} */ (null));
  useAudit(log, tool, (inputs) => {
    const given = inputs.at(-1);
    const lost = keysOf(saved ?? {}).filter((field) => (given[field] ?? saved?.[field]) !== saved?.[field]);
    const describe = (/** @type {any} */ details) => lost.map((field) => `${field}: ${details[field]}`).join(', ');
    return { kind: 'lostField', expected: describe(given), actual: describe(saved) };
  });
  return html`<div role="group" aria-label=${t.forms[name]}>
    <h3>${t.forms[name]}</h3>
    <${Form} save=${save} />
    <p><small>${t.saved}</small> <code data-shown=${name}>${saved ? `${saved.passport}, wheelchair: ${saved.wheelchair}` : '–'}</code></p>
  </div>`;
}

/** @param {ExtraProps} props */
export function PassengerForms({ log, modelContext }) {
  const t = useText(text);
  // A browser's own WebMCP finds the plain form by itself. The shim has to be shown where it is.
  const attach = useCallback(
    (/** @type {HTMLElement} */ card) =>
      extensionPoint.isShim(modelContext) ? attachFormTools(modelContext, card) : undefined,
    [modelContext],
  );
  return html`<section className="card passenger-forms" aria-labelledby="forms-title" data-extra="" ref=${attach}>
    <h2 id="forms-title">${t.details}</h2>
    <${SavedForm} log=${log} tool="save_with_plain_form" name="plain" Form=${PlainForm} />
    <${SavedForm} log=${log} tool="save_with_form_hook" name="hook" Form=${HookForm} />
  </section>`;
}
