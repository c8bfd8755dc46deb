/** @import { RelayActivity } from '../../toolkit/core/relay/types.ts' */
/** @import { Turn } from '../agent.js' */
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { TurnLine } from '../panels/agent-panel.js';
import { text } from './text.js';

/**
 * @param {RelayActivity} call
 * @param {Turn | undefined} answer
 * @param {typeof text.en} t
 */
function describeFailure({ status, error, error_code = 'failed' }, answer, t) {
  if (status === 'denied' || error_code === 'denied') return t.denied;
  if (error === undefined) return t.interrupted;
  return t.failure(error_code === 'failed' && answer ? 'undelivered' : error_code, error);
}

/**
 * Returns the tool's own answer if the client received it. Otherwise it returns an entry that says what happened
 * instead.
 * @param {RelayActivity} call
 * @param {Turn | undefined} answer
 * @param {typeof text.en} t
 */
function turnOf(call, answer, t) {
  const { tool_name: tool, args: input = {}, status, error_code } = call;
  if (status === 'started') return { tool, input, status: 'running' };
  const isToolsOwnFailure = error_code === 'failed' && answer?.status !== 'ok';
  if (answer && (status === 'ok' || isToolsOwnFailure)) return answer;
  return { tool, input, status: 'failed', result: describeFailure(call, answer, t) };
}

/**
 * Lists the relay's calls, the newest first.
 * @param {{ activity: RelayActivity[], turns: Map<unknown, Turn> }} props
 */
export function ActivityFeed({ activity, turns }) {
  const t = useText(text);
  const lines = activity.toReversed().map((call) => {
    const turn = turnOf(call, turns.get(call.activity_id), t);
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
