// What the panel knows of the page. It begins to record at once, before the panel has rendered.
/** @import { Log } from '../../meter/log.js' */
/** @import { News, Occurrence, Remark, Staleness, Watch } from '../watcher/types.ts' */
import { createStore } from 'zustand';
import { createLog } from '../../meter/log.js';
import { PROBLEMS, TOOLKIT_ADVICE } from '../../meter/problem-text.js';
import { createSourceReader } from '../watcher/source-maps.js';
import { readScript } from '../watcher/stacks.js';
import { findSharedWatcher, watchPage } from '../watcher/watcher.js';

/**
 * @typedef {object} SessionState
 * @property {Watch} [watch] Absent until the page has a `modelContext`.
 * @property {Log} [log] What has happened since Clear was pressed. Until then, the meter's own log is shown.
 * @property {string[]} missed The tools that were there before watching began.
 * @property {Record<string, Remark>} tallies A place is empty until its source map has been read.
 * @property {Staleness} [staleness] The result of the latest scan for stale tools.
 */

/** @typedef {ReturnType<typeof startSession>} Session */

/** A page that makes up names as it goes would otherwise fill the panel without end. */
const TALLIES_KEPT = 100;
const EXPLANATIONS = { ...PROBLEMS, ...TOOLKIT_ADVICE };

/** @param {AbortSignal} signal Ends the session. */
export function startSession(signal) {
  const store = createStore(() => /** @type {SessionState} */ ({ missed: [], tallies: {} }));
  let sources = createSourceReader(readScript);

  /**
   * @param {string} key
   * @param {Remark} tally
   */
  const put = (key, tally) => store.setState(({ tallies }) => ({ tallies: { ...tallies, [key]: tally } }));

  /** @param {Occurrence} finding */
  async function addFinding({ kind, tool, reason, stack, count = 1 }) {
    const { tallies } = store.getState();
    const key = `${kind} ${tool}`;
    const earlier = tallies[key];
    if (earlier) return put(key, { ...earlier, count: earlier.count + 1 });
    if (Object.keys(tallies).length === TALLIES_KEPT) return;
    put(key, { kind, tool, count, place: '', ...EXPLANATIONS[kind](reason) });
    const place = await sources.locateStack(stack);
    const tally = store.getState().tallies[key];
    if (tally) put(key, { ...tally, place });
  }

  /** @param {{ kind: string, tool: string }} finding */
  function removeFinding({ kind, tool }) {
    const { [`${kind} ${tool}`]: _removed, ...tallies } = store.getState().tallies;
    store.setState({ tallies });
  }

  /** @param {Watch} watch */
  function show(watch) {
    store.setState({ watch, log: undefined });
    watch.missed.then((missed) => store.setState({ missed }));
    const stop = watch.meter.log.subscribe(({ index, time, counts, ...event }) => store.getState().log?.append(event));
    signal.addEventListener('abort', stop);
  }

  /** @param {News} news */
  function listener(news) {
    if (news.type === 'context') show(news.watch);
    if (news.type === 'finding') addFinding(news);
    if (news.type === 'retraction') removeFinding(news);
    if (news.type === 'staleness') store.setState({ staleness: news.staleness });
    if (news.type === 'hot-reload') {
      sources = createSourceReader(readScript);
      store.setState({ staleness: undefined });
    }
  }

  const shared = findSharedWatcher();
  if (shared) shared.subscribe(listener, signal);
  else watchPage({ listener, signal });

  return Object.assign(store, {
    judgeStaleness: shared?.judgeStaleness,
    /** Empties the panel. What `check` has recorded stays as it is. */
    clear: () => store.setState({ log: createLog(), tallies: {}, staleness: undefined }),
  });
}
