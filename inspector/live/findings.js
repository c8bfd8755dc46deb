/** @import { Freshness } from '../../meter/stale/types.ts' */
/** @import { Session, SessionState, Tally, Watch } from './session.js' */
import { useState } from 'react';
import { useStore } from 'zustand';
import { describe } from '../../meter/describe.js';
import { PROBLEMS } from '../../meter/problem-text.js';
import { OBSTACLES, STALE_FIX } from '../../meter/stale/reasons.js';
import { Button } from '../../ui/button.js';
import { html } from '../../ui/html.js';
import { createPlaceFinder } from './place.js';

/** @param {SessionState} state */
export const countFindings = ({ problems, freshness = [] }) =>
  Object.keys(problems).length + freshness.filter(({ verdict }) => verdict === 'stale').length;

/**
 * Replaces each stale tool's stack frame with its place in the source.
 * @param {Freshness[]} freshness
 */
function withPlaces(freshness) {
  const findPlace = createPlaceFinder();
  /** @param {Freshness} found */
  const place = async (found) => ({ ...found, site: await findPlace(found.site).catch(() => undefined) });
  return Promise.all(freshness.map((found) => (found.verdict === 'stale' ? place(found) : found)));
}

/** @param {Freshness[]} freshness */
function summarize(freshness) {
  if (freshness.length === 0) return 'There are no tools to judge.';
  /** @param {Freshness['verdict']} wanted */
  const count = (wanted) => freshness.filter(({ verdict }) => verdict === wanted).length;
  const tally = `${count('stale')} stale, ${count('fresh')} up to date, ${count('unjudged')} not judged.`;
  return count('fresh') > 0 ? `${tally} A tool falls behind only once its state has changed.` : tally;
}

/** @param {{ session: Session, watch: Watch }} props */
export function Findings({ session, watch: { finder, tools } }) {
  const { problems, freshness = [] } = useStore(session);
  const [isLooking, setIsLooking] = useState(false);
  const [status, setStatus] = useState('');

  async function findStale() {
    const obstacle = finder.findPageObstacle();
    if (obstacle)
      return setStatus(`Can't look for stale tools. ${OBSTACLES[obstacle].message} ${OBSTACLES[obstacle].fix}`);
    setIsLooking(true);
    setStatus('Calling the read-only tools…');
    try {
      const freshness = await withPlaces(await finder.look(tools.list));
      session.setState({ freshness });
      setStatus(summarize(freshness));
    } catch (error) {
      setStatus(`The look failed. ${describe(error)}`);
    }
    setIsLooking(false);
  }

  const isEmpty = Object.keys(problems).length === 0 && !status;
  return html`<section className="card findings" aria-labelledby="findings-title">
    <header>
      <h2 id="findings-title">Findings</h2>
      <${Button} action="find-stale" unavailable=${isLooking} onClick=${findStale}>Find stale tools<//>
    </header>
    <p role="status" className="muted">${isEmpty ? 'None so far. Use the app, and then look for stale tools.' : status}</p>
    <ul aria-live="polite" aria-relevant="additions">
      ${freshness.map((found) => found.verdict === 'stale' && html`<${Stale} key=${found.tool} found=${found} />`)}
      ${Object.entries(problems).map(([key, tally]) => html`<${Problem} key=${key} tally=${tally} />`)}
      ${freshness.map((found) => found.verdict === 'unjudged' && html`<${Unjudged} key=${found.tool} found=${found} />`)}
    </ul>
  </section>`;
}

/** @param {{ kind: string, tool: string, count?: number, fix: string, children: import('react').ReactNode }} props */
function Finding({ kind, tool, count = 1, fix, children }) {
  return html`<li data-finding=${kind}>
    <p className="row">
      <b>${kind === 'unjudged' ? 'not judged' : kind}</b> <code>${tool}</code>
      ${count > 1 && html`<span className="tally">×${count}</span>`}
    </p>
    ${children}
    <details><summary>What to do</summary><p>${fix}</p></details>
  </li>`;
}

/** @param {{ tally: Tally }} props */
function Problem({ tally: { kind, tool, reason, count } }) {
  const { message, fix } = PROBLEMS[kind](reason);
  return html`<${Finding} kind=${kind} tool=${tool} count=${count} fix=${fix}><p>${message}</p><//>`;
}

/** @param {{ found: Extract<Freshness, { verdict: 'stale' }> }} props */
function Stale({ found: { tool, component, site, answer, latestAnswer } }) {
  return html`<${Finding} kind="stale" tool=${tool} fix=${STALE_FIX}>
    <p>It answers from an old render of <code>${`<${component}>`}</code>${site && html`<small> at ${site}</small>`}</p>
    <dl>
      <dt>Answers</dt>
      <dd><pre tabIndex="0">${answer}</pre></dd>
      <dt>Latest render</dt>
      <dd><pre tabIndex="0">${latestAnswer}</pre></dd>
    </dl>
  <//>`;
}

/** @param {{ found: Extract<Freshness, { verdict: 'unjudged' }> }} props */
function Unjudged({ found: { tool, obstacle } }) {
  const { message, fix } = OBSTACLES[obstacle];
  return html`<${Finding} kind="unjudged" tool=${tool} fix=${fix}><p>${message}</p><//>`;
}
