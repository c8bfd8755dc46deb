/** @import { Remark, Staleness } from '../watcher/types.ts' */
/** @import { Session, SessionState } from './session.js' */
import { useState } from 'react';
import { useStore } from 'zustand';
import { html } from '../../../common/ui/html.js';
import { Button, withCode } from '../../../common/ui/parts.js';
import { describe } from '../../meter/describe.js';
import { groupByCause } from '../../meter/problem-text.js';

/** @param {SessionState} state */
const faultsOf = ({ tallies, staleness }) => [...(staleness?.stale ?? []), ...Object.values(tallies)];

/** @param {SessionState} state */
export const countFindings = (state) => groupByCause(faultsOf(state)).length;

/** @param {Staleness} staleness */
function summarize({ stale, fresh, unjudged }) {
  if (stale.length + fresh.length + unjudged.length === 0) return 'There are no tools to judge.';
  const tally = `${stale.length} stale, ${fresh.length} up to date, ${unjudged.length} not judged.`;
  return fresh.length > 0 ? `${tally} A tool falls behind only once its state has changed.` : tally;
}

/** @param {string} character */
const percentEncode = (character) => `%${character.charCodeAt(0).toString(16)}`;

/** The query is left out, since it may hold a token or characters that a shell would act on. */
const explainCommand =
  () => html`A page can't read its own closures. Run this, and press the button in the window that opens:
  <pre tabIndex="0">npx webmcp-lab check ${location.origin}${location.pathname.replace(/[^\w/.%-]/g, percentEncode)}</pre>`;

/** @param {{ session: Session }} props */
export function Findings({ session }) {
  const state = useStore(session);
  const [isScanning, setIsScanning] = useState(false);
  const [notice, setNotice] = useState(/** @type {import('react').ReactNode} */ (''));

  async function findStale() {
    if (!session.judgeStaleness) return setNotice(explainCommand());
    setIsScanning(true);
    setNotice('Reading the handlers…');
    try {
      session.setState({ staleness: await session.judgeStaleness() });
      setNotice('');
    } catch (error) {
      setNotice(`The scan failed. ${describe(error)}`);
    }
    setIsScanning(false);
  }

  function clear() {
    session.clear();
    setNotice('');
  }

  const { staleness } = state;
  const unjudged = staleness?.unjudged.map((remark) => ({ ...remark, place: '' })) ?? [];
  const groups = groupByCause([...faultsOf(state), ...unjudged]);
  const outcome = staleness
    ? summarize(staleness)
    : groups.length === 0 && 'None so far. Use the app, and then look for stale tools.';
  return html`<section className="card findings" aria-labelledby="findings-title">
    <header>
      <h2 id="findings-title">Findings</h2>
      <${Button} action="find-stale" unavailable=${isScanning} onClick=${findStale}>Find stale tools<//>
      <${Button} action="clear" onClick=${clear}>Clear<//>
    </header>
    <div role="status" className="muted">${notice || outcome}</div>
    <ul aria-live="polite" aria-relevant="additions">
      ${groups.map((group) => html`<${Finding} key="${group[0].kind} ${group[0].tool}" group=${group} />`)}
    </ul>
  </section>`;
}

/** @param {{ group: [Remark, ...Remark[]] }} props */
function Finding({ group }) {
  const [{ kind, place, message, fix }] = group;
  return html`<li data-finding=${kind}>
    <p className="row">
      <b>${kind === 'unjudged' ? 'not judged' : kind}</b>
      ${group.map(({ tool, count }) => html`<span key=${tool}> <code>${tool}</code>${count > 1 && html` <span className="tally">×${count}</span>`}</span>`)}
    </p>
    <p>${withCode(message)}</p>
    ${place && place !== 'unknown' && html`<small>at ${place}</small>`}
    <details><summary>What to do</summary><p>${withCode(fix)}</p></details>
  </li>`;
}
