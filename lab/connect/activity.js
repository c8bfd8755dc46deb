/** @import { ToolActivityMessage } from '../../toolkit/relay/protocol.ts' */
/** @import { Turn } from '../agent.js' */
import { html } from '../../trip/html.js';
import { useText } from '../../trip/language.js';
import { TurnLine } from '../panels/agent-panel.js';
import { text } from './text.js';

/** A call that the tool hasn't answered. @param {ToolActivityMessage} call @param {typeof text.en} t */
function unansweredTurn({ tool_name, args = {}, status, error }, t) {
  const result = status === 'denied' ? t.denied : (error ?? t.interrupted);
  return { tool: tool_name, input: args, status: status === 'started' ? 'running' : 'failed', result };
}

/** Newest first. @param {{ activity: ToolActivityMessage[], turns: Map<unknown, Turn> }} props */
export function ActivityFeed({ activity, turns }) {
  const t = useText(text);
  const lines = activity.toReversed().map((call) => {
    const turn = (call.status === 'ok' && turns.get(call.activity_id)) || unansweredTurn(call, t);
    return html`<${TurnLine} key=${call.activity_id} turn=${turn} />`;
  });
  return html`<section className="card" aria-labelledby="activity-title">
    <h2 id="activity-title">${t.activity}</h2>
    ${
      lines.length === 0
        ? html`<p className="muted">${t.noActivity}</p>`
        : html`<ol className="transcript" tabIndex="0" aria-labelledby="activity-title">${lines}</ol>`
    }
  </section>`;
}
