/** @import { PageTools, ToolContract } from '../../toolkit/core/types.ts' */
import { useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { withCode } from '../../common/ui/parts.js';
import { text } from './text.js';
import { useListedTools } from './tool-list.js';

/** @typedef {{ type?: unknown, description?: unknown, default?: unknown, examples?: unknown[], enum?: unknown[] }} Field */

/** @typedef {(name: string, input: object) => unknown} CallTool */

/**
 * @param {ToolContract} [tool]
 * @returns {[string, Field][]}
 */
const fieldsOf = (tool) =>
  Object.entries(tool?.inputSchema?.properties ?? {}).map(([name, field]) => [name, field ?? {}]);

/**
 * Returns the text to prefill a field with. A string appears as it is, and any other value as JSON.
 * @param {Field} field
 */
function exampleOf(field) {
  const example = field.default ?? field.examples?.[0] ?? field.enum?.[0];
  if (example === undefined) return '';
  return field.type === 'string' ? String(example) : JSON.stringify(example);
}

/** @param {{ source: PageTools, onCall: CallTool }} props */
export function CallForm({ source, onCall }) {
  const t = useText(text);
  const listed = useListedTools(source);
  // The form keeps its tool when that is withdrawn, so that Call never calls a tool that nobody chose.
  const [kept, setKept] = useState(/** @type {ToolContract | undefined} */ (undefined));
  const current = listed.find(({ name }) => name === kept?.name);
  const tool = current ?? kept ?? listed[0];
  const isUnlisted = kept !== undefined && !current;
  const tools = isUnlisted ? [...listed, kept] : listed;

  /** @param {{ target: HTMLSelectElement }} event */
  const choose = ({ target }) => setKept(tools.find(({ name }) => name === target.value));

  /** @param {import('react').SubmitEvent<HTMLFormElement>} event */
  function submit(event) {
    event.preventDefault();
    const boxes = event.currentTarget.querySelectorAll('input');
    const entries = [];
    for (const [index, [name, field]] of fieldsOf(tool).entries()) {
      const box = boxes[index];
      // An empty box leaves the field out, so that a tool's answer to that can be tried too.
      if (!box?.value.trim()) continue;
      try {
        entries.push([name, field.type === 'string' ? box.value : JSON.parse(box.value)]);
      } catch {
        box.setCustomValidity(t.notJson);
        box.reportValidity();
        return;
      }
    }
    if (tool) onCall(tool.name, Object.fromEntries(entries));
  }

  return html`<details className="call-form" onToggle=${() => setKept(tool)}>
    <summary>${t.callByHand}</summary>
    <form onSubmit=${submit}>
      <label>
        ${t.tool}
        <select value=${tool?.name} onChange=${choose}>
          ${tools.map(({ name }) => html`<option key=${name}>${name}</option>`)}
        </select>
      </label>
      ${fieldsOf(tool).map(
        ([name, field]) => html`<label key="${tool?.name} ${name}">
          <code>${name}</code>
          <input
            type="text"
            defaultValue=${exampleOf(field)}
            title=${typeof field.description === 'string' ? field.description : undefined}
            autoComplete="off"
            spellCheck="false"
            onInput=${(/** @type {{ target: HTMLInputElement }} */ event) => event.target.setCustomValidity('')}
          />
        </label>`,
      )}
      <button type="submit" disabled=${!tool}>${t.call}</button>
    </form>
    ${isUnlisted && html`<p className="muted">${withCode(t.notListed(kept.name))}</p>`}
  </details>`;
}
