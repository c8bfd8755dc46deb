/** @import { Log } from '../meter/log.js' */
/** @import { PageTools, ToolContract } from '../../toolkit/core/types.ts' */
import { useEffect, useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { text } from './text.js';
import { useLog } from './use-log.js';

/**
 * Returns the tools that the page offers now. However many events arrive, only one listing is in progress at a time.
 * @param {PageTools} source
 */
export function useListedTools(source) {
  const [tools, setTools] = useState(/** @type {ToolContract[]} */ ([]));
  useEffect(() => {
    let isListing = false;
    let isOutdated = false;
    async function list() {
      isOutdated = true;
      if (isListing) return;
      isListing = true;
      while (isOutdated) {
        isOutdated = false;
        // A frame that isn't allowed tools can't list them either. The hooks report that.
        setTools(await source.list().catch(() => []));
      }
      isListing = false;
    }
    list();
    return source.subscribe(list);
  }, [source]);
  return tools;
}

/**
 * @param {object} props
 * @param {PageTools} props.source
 * @param {Log} props.log
 * @param {boolean} [props.mayHaveMissed] True if a tool can have been registered out of the log's sight.
 */
export function ToolList({ source, log, mayHaveMissed = false }) {
  const t = useText(text);
  const tools = useListedTools(source);
  return html`<section className="card tools" aria-labelledby="tools-title">
    <header><h2 id="tools-title">${t.tools}</h2><code className="muted">getTools()</code></header>
    ${tools.length === 0 && html`<p className="muted">${t.noTools}</p>`}
    <ul>${tools.map((tool) => html`<${ToolRow} key=${tool.name} tool=${tool} log=${log} mayHaveMissed=${mayHaveMissed} />`)}</ul>
  </section>`;
}

/** @param {{ tool: ToolContract, log: Log, mayHaveMissed: boolean }} props */
function ToolRow({ tool, log, mayHaveMissed }) {
  const t = useText(text);
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  const count = useLog(log, () => log.registrationsByTool.get(name) ?? 0);
  return html`<li data-tool=${name}>
    <details>
      <summary>
        <code>${name}</code>
        ${annotations?.readOnlyHint && html`<small>${t.readOnly}</small>`}
        <span className=${count > 1 ? 'tally again' : 'tally'}>${mayHaveMissed && count === 0 ? t.notSeen : t.registered(count)}</span>
      </summary>
      <pre lang="en">${JSON.stringify({ name, title, description, inputSchema, outputSchema, annotations }, null, 2)}</pre>
    </details>
  </li>`;
}
