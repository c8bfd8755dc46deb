/** @import { LogEvent, Recording, Step } from '../devtools/meter/types.ts' */
/** @import { Language } from '../common/ui/language.js' */
/** @import { Turn } from './agent.js' */
/** @import { OwnHook } from './hook-checker/protocol.js' */
/** @import { Run } from './run.js' */
/** @import { Runtime } from './runtime.js' */
/** @import { HookName, Settings } from './settings.js' */
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { create } from 'zustand';
import { resetTrip } from '../cart/store.js';
import { useLanguage } from '../common/ui/language.js';
import { attachMeter } from '../devtools/meter/meter.js';
import { createAgent } from './agent.js';
import { cartOnScreen } from './cart-view.js';
import { createRun } from './run.js';
import { logActions, resetStage } from './stage.js';
import { text } from './text.js';

/** @typedef {ReturnType<typeof createLab>} Lab */

/**
 * Once opened, a view stays mounted; `active` says if it shows.
 * @typedef {{ lab: Lab, active: boolean }} ViewProps
 */

/**
 * A message for the top of the page.
 * @typedef {(language: Language) => string} Notice
 */

/**
 * The lab's state that is kept from one run to the next.
 * @typedef {object} Bench
 * @property {number} runNumber
 * @property {Notice[]} notices
 * @property {HookName} [editing] While the editor is open, the hook for which it was opened.
 * @property {OwnHook} [ownHook] The last draft that was run.
 * @property {boolean} [showsIdleDraft] Whether the editor is in view with other code than what drives the cart.
 * @property {number} [finishedLesson] The lesson that has just ended.
 * @property {Recording} [openedLog] A log from a file or a link. The timeline shows it in place of the live run.
 * @property {{ run: Run, label: Notice }} [onScoreboard] A saved run that the scoreboard shows instead of the live one.
 * @property {number} pace Scales the pauses that let a person follow a script. A test sets it to 0.
 */

/** @type {Bench} */
const EMPTY_BENCH = { runNumber: 0, notices: [], pace: 1 };

/** Changing the language or leaving a lesson is logged as an action, but nobody has used the cart. */
const NO_USE = ['language', 'hide-extra'];

/** @param {LogEvent} event */
const usesCart = (event) => event.type === 'call' || (event.type === 'action' && !NO_USE.includes(event.action));

/**
 * The lab without its panels: it mounts the trip app, meters it, and starts a new run on each switch.
 * @param {object} parts
 * @param {Runtime} parts.runtime
 * @param {Settings} parts.settings
 * @param {(run: Run) => Promise<import('react').ReactNode>} parts.composeTrip
 */
export function createLab({ runtime, settings, composeTrip }) {
  const tripElement = Object.assign(document.createElement('div'), { className: 'stack trip' });
  const readShownCart = () => cartOnScreen(tripElement);
  const meter = attachMeter(runtime.modelContext);
  const useLab = create(() => ({ ...createRun(settings), ...EMPTY_BENCH }));
  /** @param {string} tool */
  const lastAnswerOf = (tool) => useLab.getState().lastAnswers.get(tool);
  /** @param {number} milliseconds */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds * useLab.getState().pace));
  const agent = createAgent(loadTools, lastAnswerOf, pause);

  /** @type {import('react-dom/client').Root | undefined} */
  let root;
  let tornDown = Promise.resolve();
  let switching = Promise.withResolvers();
  switching.resolve(null);

  /** @param {Notice} notice */
  const notify = (notice) => useLab.setState(({ notices }) => ({ notices: [...notices, notice] }));

  async function loadTools() {
    const { pageTools } = await import('../toolkit/core/page-tools.js');
    // While a hook is loading there are no tools yet, and an empty list would wrongly be blamed on that hook.
    await switching.promise;
    return pageTools(runtime.modelContext);
  }

  /** Puts away what is shown of other runs. That happens by itself once somebody uses the live cart. */
  function showLiveRun() {
    const { finishedLesson, openedLog, onScoreboard } = useLab.getState();
    if (!finishedLesson && !openedLog && !onScoreboard) return;
    useLab.setState({ finishedLesson: undefined, openedLog: undefined, onScoreboard: undefined });
  }

  /**
   * Remounts the app with an empty cart and a new log.
   * @param {Partial<Settings>} [changes]
   */
  function restart(changes) {
    const before = useLab.getState();
    const run = createRun(changes ? { ...before.settings, ...changes } : before.settings);
    // The editor belongs to Your hook, so choosing another hook closes it.
    const editing = changes?.hook ? (changes.hook === 'custom' ? changes.hook : undefined) : before.editing;
    useLab.setState({ ...run, editing, runNumber: before.runNumber + 1 });
    showLiveRun();
    run.log.subscribe((event) => usesCart(event) && showLiveRun());
    agent.reset();
    root?.unmount();
    before.ending.abort();
    // Native events arrive late, so the next run waits for the old root's events before its log begins.
    if (root) tornDown = meter.settled();
    root = undefined;

    // This releases whoever waits for an earlier switch, since its hook may be slow to load.
    switching.resolve(null);
    switching = Promise.withResolvers();
    mount(run).then(switching.resolve);
    return settled();
  }

  /** @param {Run} run */
  async function mount(run) {
    const { log } = run;
    const isCurrent = () => log === useLab.getState().log;
    try {
      const [trip] = await Promise.all([composeTrip(run), tornDown]);
      if (!isCurrent()) return;
      resetTrip();
      resetStage();
      meter.log = log;
      root = createRoot(tripElement);
      flushSync(() => root?.render(trip));
    } catch (error) {
      if (isCurrent()) notify((language) => text[language].loadFailed(String(error)));
    }
    await meter.settled();
    if (isCurrent()) useLab.setState({ isLoading: false });
  }

  /** Resolves once the latest switch is made and the browser has announced everything. */
  async function settled() {
    let awaited;
    while (awaited !== switching) {
      awaited = switching;
      await awaited.promise;
      await meter.settled();
    }
  }

  const actions = logActions(tripElement, meter);
  // Changing the language re-renders the cart, so it is logged as the action that caused that commit.
  useLanguage.subscribe(() => actions.note('language'));

  /** @param {{ tool: string, render: number, latestRender: number }} closure */
  const noteClosure = (closure) => meter.log.append({ type: 'closure', ...closure, screen: readShownCart() });

  /** @type {import('react').ProfilerOnRenderCallback} */
  const noteCommit = (_id, phase) =>
    meter.log.append({ type: 'commit', screen: readShownCart(), mounted: phase === 'mount' });

  /** @type {Promise<(step: Step) => Promise<Turn | undefined>> | undefined} */
  let play;

  /** @param {Step} step */
  async function playStep(step) {
    const { runNumber } = useLab.getState();
    play ??= import('./player.js').then(({ createPlayer }) =>
      createPlayer({ app: tripElement, meter, modelContext: runtime.modelContext, agent, actions }),
    );
    const loaded = await play;
    // A step belongs to its run, which may have ended while the player was loading.
    return runNumber === useLab.getState().runNumber ? loaded(step) : undefined;
  }

  return {
    runtime,
    tripElement,
    agent,
    lastAnswerOf,
    useState: useLab,
    notify,
    pause,
    restart,
    settled,
    showLiveRun,
    playStep,
    noteClosure,
    noteCommit,
  };
}
