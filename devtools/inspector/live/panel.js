/** @import { Log } from '../../meter/log.js' */
/** @import { Watch } from '../watcher/types.ts' */
/** @import { Session } from './session.js' */
import { useEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { html } from '../../../common/ui/html.js';
import { describe } from '../../meter/describe.js';
import { CallForm } from '../call-form.js';
import { Counters } from '../counters.js';
import { Timeline } from '../timeline/timeline.js';
import { useLiveTimeline } from '../timeline/use-live-timeline.js';
import { ToolList } from '../tool-list.js';
import { countFindings, Findings } from './findings.js';

const OPEN_KEY = 'webmcp-lab:inspector-open';
const NAMES_LISTED = 5;

/** The panel stays as it was left for as long as the tab lives. At first it is open, unless it would hide the app. */
function useIsOpen() {
  const fitsBesideTheApp = innerWidth >= 900;
  const [isOpen, setIsOpen] = useState(() => {
    try {
      return (sessionStorage.getItem(OPEN_KEY) ?? `${fitsBesideTheApp}`) === 'true';
    } catch {
      return fitsBesideTheApp;
    }
  });
  /** @param {boolean} open */
  function setAndRemember(open) {
    setIsOpen(open);
    try {
      sessionStorage.setItem(OPEN_KEY, `${open}`);
    } catch {
      // Where storage is forbidden, the choice lasts until the next page load.
    }
  }
  return /** @type {const} */ ([isOpen, setAndRemember]);
}

/** @param {{ session: Session }} props */
export function Panel({ session }) {
  const watch = useStore(session, (state) => state.watch);
  const findings = useStore(session, countFindings);
  const [isOpen, setIsOpen] = useIsOpen();
  const toggle = useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {boolean} open */
  function showAndFocus(open) {
    setIsOpen(open);
    toggle.current?.focus();
  }
  /** @param {KeyboardEvent} event */
  function onShortcut(event) {
    if (!event.altKey || !event.shiftKey || event.code !== 'KeyW') return;
    event.preventDefault();
    showAndFocus(true);
  }
  // The window hears only the keys that are pressed outside the panel.
  useEffect(() => {
    addEventListener('keydown', onShortcut, true);
    return () => removeEventListener('keydown', onShortcut, true);
  });

  return html`<aside
    className="inspector"
    lang="en"
    aria-label="WebMCP inspector"
    onKeyDown=${(/** @type {KeyboardEvent} */ event) => (event.key === 'Escape' ? showAndFocus(false) : onShortcut(event))}
  >
    <button
      type="button"
      className="toggle"
      ref=${toggle}
      aria-expanded=${isOpen}
      aria-controls="instruments"
      aria-keyshortcuts="Alt+Shift+W"
      title="Alt+Shift+W"
      onClick=${() => setIsOpen(!isOpen)}
    >
      WebMCP inspector
      ${findings > 0 && html`<span className="badge">${findings} ${findings === 1 ? 'finding' : 'findings'}</span>`}
    </button>
    <div id="instruments" hidden=${!isOpen}>
      ${watch ? html`<${Instruments} session=${session} watch=${watch} isOpen=${isOpen} />` : html`<${NoWebMCP} />`}
    </div>
  </aside>`;
}

const NoWebMCP = () => html`<p className="notice">
  <span>
    This page has no WebMCP yet. Turn on <code>chrome://flags/#enable-webmcp-testing</code>, or call${' '}
    <code>installShim()</code> from <code>webmcp-lab/shim</code>.
  </span>
</p>`;

/** @param {{ session: Session, watch: Watch, isOpen: boolean }} props */
function Instruments({ session, watch, isOpen }) {
  const log = useStore(session, (state) => state.log) ?? watch.meter.log;
  const [showsTimeline, setShowsTimeline] = useState(false);
  return html`
    <${Counters} key="counters" log=${log} />
    <${Missed} key="missed" session=${session} />
    <${Findings} key="findings" session=${session} />
    <${ToolList} key="tools" source=${watch.tools} log=${watch.meter.log} mayHaveMissed />
    <${Caller} key="caller" watch=${watch} />
    <details
      key="timeline"
      className="card"
      onToggle=${(/** @type {ToggleEvent} */ event) => setShowsTimeline(event.newState === 'open')}
    >
      <summary>Timeline</summary>
      ${isOpen && showsTimeline && html`<${LiveTimeline} log=${log} />`}
    </details>
  `;
}

/** @param {{ session: Session }} props */
function Missed({ session }) {
  const missed = useStore(session, (state) => state.missed);
  if (missed.length === 0) return null;
  const more = missed.length > NAMES_LISTED ? ` and ${missed.length - NAMES_LISTED} more` : '';
  return html`<p className="notice">
    <span>
      The inspector was mounted late, and missed the registration of <code>${missed.slice(0, NAMES_LISTED).join(', ')}</code>${more}.
      Until a tool is registered again, its calls can't be seen. Call <code>mountInspector()</code> before the app renders.
    </span>
  </p>`;
}

/** @param {{ watch: Watch }} props */
function Caller({ watch: { tools } }) {
  const [answer, setAnswer] = useState('');
  const latestCall = useRef(0);
  /**
   * @param {string} name
   * @param {object} input
   */
  async function call(name, input) {
    const number = ++latestCall.current;
    setAnswer(`${name} → …`);
    const result = await tools.call(name, input).catch((error) => error.cause ?? error);
    if (number === latestCall.current) setAnswer(`${name} → ${describe(result)}`);
  }
  return html`<div className="card caller">
    <${CallForm} source=${tools} onCall=${call} />
    <div role="status">${answer && html`<pre tabIndex="0">${answer}</pre>`}</div>
  </div>`;
}

/** @param {{ log: Log }} props */
const LiveTimeline = ({ log }) => html`<${Timeline} model=${useLiveTimeline(log)} />`;
