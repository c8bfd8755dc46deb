// What the panel knows of the page. It begins to record at once, before the panel has rendered.
/** @import { Log } from '../../meter/log.js' */
/** @import { FindingKind } from '../../meter/problem-text.js' */
/** @import { News, Occurrence, Staleness, Watch } from '../watcher/types.ts' */
import { createStore } from 'zustand';
import { createLog } from '../../meter/log.js';
import { PROBLEMS, TOOLKIT_ADVICE } from '../../meter/problem-text.js';
import { createSourceReader } from '../watcher/source-maps.js';
import { findSharedWatcher, watchPage } from '../watcher/watcher.js';

/**
 * The findings of one kind about one tool.
 * @typedef {object} Tally
 * @property {FindingKind} kind
 * @property {string} tool
 * @property {number} count
 * @property {string} place Empty until its source map has been read.
 * @property {string} message
 * @property {string} fix
 * @property {Occurrence} latest
 * @property {Promise<() => Promise<boolean>>} wasEdited Gives a test of whether its script has been edited since.
 */

/**
 * @typedef {object} SessionState
 * @property {Watch} [watch] Absent until the page has a `modelContext`.
 * @property {Log} [log] What has happened since Clear was pressed. Until then, the meter's own log is shown.
 * @property {string[]} missed The tools that were there before watching began.
 * @property {Record<string, Tally>} tallies
 * @property {Staleness} [staleness] The result of the latest scan for stale tools.
 */

/** @typedef {ReturnType<typeof startSession>} Session */

/** A page that makes up names as it goes would otherwise fill the panel without end. */
const TALLIES_KEPT = 100;
const EXPLANATIONS = { ...PROBLEMS, ...TOOLKIT_ADVICE };

/** @param {string} url */
async function download(url) {
  // Only the page's own server is asked, whatever a script names.
  const response = await fetch(url, { mode: 'same-origin', cache: 'no-store' });
  return { text: await response.text(), sourceMap: response.headers.get('sourcemap') };
}

/** @param {string} [script] */
const readScript = async (script) => script && (await download(script).catch(() => undefined))?.text;

/** @param {AbortSignal} signal Ends the session. */
export function startSession(signal) {
  const store = createStore(() => /** @type {SessionState} */ ({ missed: [], tallies: {} }));
  let sources = createSourceReader(download);
  /** @type {Map<string | undefined, ReturnType<typeof readScript>>} */
  let scripts = new Map();

  /** @param {(tally: Tally) => boolean} isOver */
  function retire(isOver) {
    const kept = Object.entries(store.getState().tallies).filter(([, tally]) => !isOver(tally));
    store.setState({ tallies: Object.fromEntries(kept) });
  }

  /**
   * @param {string} key
   * @param {Tally} tally
   */
  const put = (key, tally) => store.setState(({ tallies }) => ({ tallies: { ...tallies, [key]: tally } }));

  /**
   * Fills in a tally's `place`. Resolves to a function that checks whether that script has been edited since.
   * @param {string} key
   * @param {string} stack
   */
  async function locateTally(key, stack) {
    const { place, script } = await sources.locateStack(stack);
    const tally = store.getState().tallies[key];
    if (tally) put(key, { ...tally, place });
    if (!scripts.has(script)) scripts.set(script, readScript(script));
    const text = await scripts.get(script);
    return async () => (await readScript(script)) !== text;
  }

  /** @param {Occurrence} latest */
  function addFinding(latest) {
    const { kind, tool, reason, stack } = latest;
    const { tallies } = store.getState();
    const key = `${kind} ${tool}`;
    const tally = tallies[key];
    if (tally) return put(key, { ...tally, latest, count: tally.count + 1 });
    if (Object.keys(tallies).length === TALLIES_KEPT) return;
    put(key, {
      kind,
      tool,
      latest,
      count: 1,
      place: '',
      ...EXPLANATIONS[kind](reason),
      wasEdited: locateTally(key, stack),
    });
  }

  /**
   * Retires the findings whose code a hot reload has replaced, unless the new code has just repeated them. Nothing says
   * which code is behind a spec that the toolkit has rejected, so any hot reload retires that.
   * @param {Promise<Set<string>>} reloadedTools
   */
  async function retireReplaced(reloadedTools) {
    const before = Object.values(store.getState().tallies);
    [sources, scripts] = [createSourceReader(download), new Map()];
    store.setState({ staleness: undefined });
    const tools = await reloadedTools;
    for (const { tool, latest, wasEdited } of before) {
      const isReplaced = tools.has(tool) || latest.isFromToolkit || (await (await wasEdited)());
      if (isReplaced) retire((tally) => tally.latest === latest);
    }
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
    if (news.type === 'retraction') retire(({ kind }) => kind === news.kind);
    if (news.type === 'hot-reload') retireReplaced(news.tools);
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
