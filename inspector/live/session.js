// What the panel knows of the page. It begins to record at once, before the panel has rendered.
/** @import { FormFollower } from '../../meter/forms/follow.js' */
/** @import { Meter } from '../../meter/meter.js' */
/** @import { ProblemKind } from '../../meter/problem-text.js' */
/** @import { StaleFinder } from '../../meter/stale/finder.js' */
/** @import { Freshness, Renderer } from '../../meter/stale/types.ts' */
/** @import { PageTools } from '../../toolkit/core/types.ts' */
import { createStore } from 'zustand';
import { describe } from '../../meter/describe.js';
import { createDiagnosis } from '../../meter/diagnosis.js';
import { followForms } from '../../meter/forms/follow.js';
import { attachMeter } from '../../meter/meter.js';
import { isProblemKind } from '../../meter/problem-text.js';
import { nextTask } from '../../meter/settling.js';
import { attachStaleFinder } from '../../meter/stale/finder.js';
import { followRenderers } from '../../meter/stale/renderers.js';
import { pageTools } from '../../toolkit/core/page-tools.js';
import { watchToolkit } from '../../toolkit/core/watcher.js';
import { followActions } from './actions.js';
import { followContext } from './contexts.js';

/** @typedef {{ meter: Meter, finder: StaleFinder, forms: FormFollower, tools: PageTools }} Watch */

/** @typedef {{ kind: ProblemKind, tool: string, reason: string, count: number }} Tally */

/**
 * @typedef {object} SessionState
 * @property {Watch} [watch] Absent until the page has a `modelContext`.
 * @property {string[]} missed The tools that were there before watching began.
 * @property {Record<string, Tally>} problems One for each kind and tool.
 * @property {Freshness[]} [freshness] The result of the latest look for stale tools.
 */

/** @typedef {ReturnType<typeof startSession>} Session */

/** A page that makes up names as it goes would otherwise fill the panel without end. */
const PROBLEMS_LISTED = 100;

/**
 * Asked before anything new is registered, the browser lists exactly the tools that were missed. A form isn't missed,
 * since it can be watched from any moment on.
 * @param {{ getTools?(): Promise<{ name: string }[]> }} context
 * @param {FormFollower} forms
 */
async function findMissed(context, forms) {
  const [listed = []] = await Promise.all([context.getTools?.(), forms.refresh()]);
  return listed.map(({ name }) => name).filter((name) => !forms.tools.has(name));
}

/** @param {AbortSignal} signal Ends the session. */
export function startSession(signal) {
  const session = createStore(() => /** @type {SessionState} */ ({ missed: [], problems: {} }));
  let isHotReloading = false;
  const renderers = followRenderers(followHotReloads);

  /** @param {string} action */
  const logAction = (action) => session.getState().watch?.meter.log.append({ type: 'action', action, during: false });

  /**
   * A hot reload may remount the edited components, or run their effects again. Correct code then registers again too.
   * @param {Renderer} renderer
   */
  function followHotReloads(renderer) {
    const { scheduleRefresh } = renderer;
    if (!scheduleRefresh) return;
    renderer.scheduleRefresh = (...args) => {
      logAction('Hot reload');
      isHotReloading = true;
      // A library may register a moment after its effect.
      nextTask().then(() => (isHotReloading = false));
      scheduleRefresh(...args);
    };
  }

  /**
   * @param {ProblemKind} kind
   * @param {string} tool
   * @param {string} reason
   */
  function addProblem(kind, tool, reason) {
    const { problems } = session.getState();
    const key = `${kind} ${tool}`;
    if (!problems[key] && Object.keys(problems).length === PROBLEMS_LISTED) return;
    const tally = problems[key] ?? { kind, tool, reason, count: 0 };
    session.setState({ problems: { ...problems, [key]: { ...tally, count: tally.count + 1 } } });
  }

  function stopWatching() {
    const { watch } = session.getState();
    watch?.finder.detach();
    watch?.forms.stop();
    watch?.meter.detach();
  }

  followContext((context) => {
    // A polyfill may wrap the old context and forward to it. Only the newest is watched, so that nothing counts twice.
    stopWatching();
    const meter = attachMeter(context);
    const judge = createDiagnosis();
    meter.log.subscribe((event) => {
      const finding = judge(event);
      if (!finding || !isProblemKind(finding.kind) || (finding.kind === 'churn' && isHotReloading)) return;
      addProblem(finding.kind, finding.tool, 'reason' in finding ? finding.reason : '');
    });
    const tools = pageTools(context);
    const finder = attachStaleFinder(context, meter, renderers);
    const forms = followForms(meter, tools);
    session.setState({ watch: { meter, tools, finder, forms } });

    findMissed(context, forms).then(
      (missed) => session.setState({ missed }),
      () => {},
    );
  }, signal);

  followActions(logAction, signal);
  watchToolkit(({ code, toolName, message = '' }) => {
    if (code === 'invalid-spec' && !signal.aborted) addProblem('refused', describe(toolName), message);
  });
  signal.addEventListener('abort', stopWatching);
  return session;
}
