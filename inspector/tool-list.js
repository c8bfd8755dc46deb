/** @import { Log } from '../meter/log.js' */
/** @import { PageTools, ToolContract } from '../toolkit/core/types.ts' */
import { html } from '../ui/html.js';
import { useText } from '../ui/language.js';
import { text } from './text.js';
import { useListedTools } from './use-listed-tools.js';
import { useLog } from './use-log.js';

/** @param {{ source: PageTools, log: Log }} props */
export function ToolList({ source, log }) {
  const t = useText(text);
  const tools = useListedTools(source);
  return html`<section className="card tools" aria-labelledby="tools-title">
    <header><h2 id="tools-title">${t.tools}</h2><code className="muted">getTools()</code></header>
    ${tools.length === 0 && html`<p className="muted">${t.noTools}</p>`}
    <ul>${tools.map((tool) => html`<${ToolRow} key=${tool.name} tool=${tool} log=${log} />`)}</ul>
  </section>`;
}

/** @param {{ tool: ToolContract, log: Log }} props */
function ToolRow({ tool, log }) {
  const t = useText(text);
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  const count = useLog(log, () => log.registrationsByTool.get(name) ?? 0);
  return html`<li data-tool=${name}>
    <details>
      <summary>
        <code>${name}</code>
        ${annotations?.readOnlyHint && html`<small>${t.readOnly}</small>`}
        <span className=${count > 1 ? 'tally again' : 'tally'}>${t.registered(count)}</span>
      </summary>
      <pre lang="en">${JSON.stringify({ name, title, description, inputSchema, outputSchema, annotations }, null, 2)}</pre>
    </details>
  </li>`;
}
