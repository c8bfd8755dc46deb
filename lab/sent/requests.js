/** @import { LogEvent } from '../../devtools/meter/types.ts' */
/** @import { ListChange } from '../run.js' */
/** @import { AgentPicture, Request } from './picture.js' */
import { formatPrice } from '../../cart/store.js';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { keysOf, Stylesheet } from '../../common/ui/parts.js';
import { differenceOf, pictureOf } from './picture.js';
import { text } from './text.js';

const REQUESTS_SHOWN = 6;
const CHANGES_SHOWN = 5;

/**
 * Draws the latest requests of two agents, and how the list of tools changed.
 * @param {{ events: readonly LogEvent[] }} props
 */
export function Requests({ events }) {
  const t = useText(text);
  const { agents, changes, shownSubtotal } = pictureOf(events);
  const drawn = Object.values(agents).flatMap(({ requests }) => requests.slice(-REQUESTS_SHOWN));
  const scale = Math.max(...drawn.map(({ tools, conversation }) => tools + conversation));

  return html`<div className="stack requests" style=${{ '--scale': scale }}>
    <${Stylesheet} url=${new URL('./view.css', import.meta.url)} />
    <p className="muted">${t.picture}</p>
    <ul className="row key">
      ${keysOf(t.parts).map((part) => html`<li key=${part}><i data-part=${part} />${t.parts[part]}</li>`)}
    </ul>
    <div className="agents">
      ${keysOf(agents).map((name) => html`<${Agent} key=${name} name=${name} agent=${agents[name]} shownSubtotal=${shownSubtotal} />`)}
    </div>
    <p><b>${t.changes(changes.length)}</b></p>
    ${changes.length > 0 && html`<ol className="stack differences">${changes.slice(-CHANGES_SHOWN).map((change) => html`<${Change} key=${change.number} ...${change} />`)}</ol>`}
  </div>`;
}

/** @param {{ name: 'once' | 'again', agent: AgentPicture, shownSubtotal?: number }} props */
function Agent({ name, agent: { requests, lostBytes, statedSubtotal }, shownSubtotal }) {
  const t = useText(text);
  const isOld = statedSubtotal !== undefined && shownSubtotal !== undefined && statedSubtotal !== shownSubtotal;
  return html`<figure className="stack" data-agent=${name}>
    <figcaption><b>${t.agents[name]}</b></figcaption>
    <ol className="stack">${requests.slice(-REQUESTS_SHOWN).map((request) => html`<${Bar} key=${request.number} ...${request} />`)}</ol>
    ${isOld && html`<p className="bad">${t.oldSubtotal(formatPrice(statedSubtotal), formatPrice(shownSubtotal))}</p>`}
    ${lostBytes > 0 && html`<p className="bad">${t.lost(lostBytes)}</p>`}
    ${lostBytes === 0 && !isOld && html`<p className="muted">${requests.length > 1 ? t.kept : t.nothingSent}</p>`}
  </figure>`;
}

/** @param {Request} props */
function Bar({ number, tool, tools, conversation, reused, lost }) {
  const t = useText(text);
  return html`<li className="request muted">
    <span>${number} · ${tool ? html`<code>${tool}</code>` : t.nextTurn}</span>
    <span>${t.size(tools, conversation)}</span>
    <span className="bar" role="img" aria-label=${t.bar(tools, conversation, lost)}>
      <i data-part="tools" style=${{ '--bytes': tools }} />
      <i data-part="conversation" style=${{ '--from': tools, '--bytes': conversation }} />
      ${lost > 0 && html`<i data-part="lost" style=${{ '--from': reused, '--bytes': Math.min(lost, tools + conversation - reused) }} />`}
    </span>
  </li>`;
}

/** @param {ListChange & { number: number }} props */
function Change({ number, before, after }) {
  const t = useText(text);
  const [old, now] = [before, after].map((list) => new Map(list.map(({ tool, contract }) => [tool, contract])));
  const names = new Set([...before, ...after].map(({ tool }) => tool));

  /** @param {string} name */
  function showTool(name) {
    const [was, is] = [old?.get(name), now?.get(name)];
    if (was === is) return null;
    if (!was) return html`<p key=${name}><ins><code>${name}</code></ins> ${t.added}</p>`;
    if (!is) return html`<p key=${name}><del><code>${name}</code></del> ${t.removed}</p>`;
    const { lead, removed, added } = differenceOf(was, is);
    return html`<p key=${name}><code>${name}</code> <span lang="en">…${lead}<del>${removed}</del> <ins>${added}</ins></span></p>`;
  }
  return html`<li><span className="muted">${number}</span><div>${[...names].map(showTool)}</div></li>`;
}
