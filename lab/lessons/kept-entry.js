// Only here does the lab's agent keep a listed entry and call `executeTool` itself. Everywhere else it goes through
// `pageTools`, which looks the tool up again for each call and so never meets this refusal.
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { Notice } from '../lab.js' */
/** @import { Turn } from '../agent.js' */
/** @import { ModelContext } from '../../webmcp-shim.js' */
/** @import { PlayRun } from '../play-run.js' */
import { cartInResult } from '../cart-view.js';
import { openIsolatedLab } from '../isolated-lab.js';
import { playRun } from '../play-run.js';
import { recordingOf } from '../run.js';
import { runOf } from '../saved-run.js';
import { text as labText } from '../text.js';
import { text } from './text.js';

const TOOL = 'get_cart_items';

/**
 * @param {ModelContext} modelContext
 * @param {() => Promise<unknown>} userClicks
 */
async function listThenCall(modelContext, userClicks) {
  const tools = await modelContext.getTools();
  const entry = tools.find(({ name }) => name === TOOL);
  if (!entry) throw new Error(`${TOOL} is not listed.`);
  await userClicks();
  return modelContext.executeTool(entry, {});
}

/**
 * A refused call never reaches `execute`, where the meter would see it, so the agent logs it.
 * @param {Log} log
 * @param {string} reason
 */
function logRefusal(log, reason) {
  const refusal = { tool: TOOL, call: 0, refused: true };
  log.append({ type: 'call', input: '{}', ...refusal });
  log.append({ type: 'result', outcome: 'error', output: reason, ...refusal });
}

/**
 * Plays a run in a hidden frame whose shim plays Chrome 160. The agent lists the tools before the steps, and calls one
 * after them.
 * @type {PlayRun}
 */
export async function playWithKeptEntry(pageLab, { settings, steps }, announce) {
  const lab = await openIsolatedLab({ chrome: '160' });
  try {
    const mounted = await playRun(lab, { settings, steps: [] });
    const { log } = lab.useState.getState();
    /** @type {Notice} */
    const label = (language) => text[language].inFrame(labText[language].hooks[settings.hook]);
    await announce({ action: 'list-tools' });
    pageLab.useState.setState({ onScoreboard: { run: lab.useState.getState(), label } });
    log.append({ type: 'action', action: 'list-tools', during: false });

    let haveStepsEnded = false;
    const call = listThenCall(lab.runtime.modelContext, async () => {
      for (const step of steps) {
        await announce(step);
        await lab.playStep(step);
      }
      await announce({ call: TOOL });
      haveStepsEnded = true;
    });
    /** @type {Pick<Turn, 'status' | 'result' | 'cart'>} */
    const outcome = await call.then(
      (answer) => ({ status: 'ok', result: JSON.parse(`${answer}`), cart: cartInResult(JSON.parse(`${answer}`)) }),
      (error) => ({ status: 'failed', result: String(error) }),
    );
    if (!mounted || !haveStepsEnded) return null;

    if (outcome.status === 'failed') logRefusal(log, outcome.result);
    const turns = [{ id: 0, tool: TOOL, input: {}, ...outcome }];
    // The copy belongs to this page, so it doesn't keep the frame in memory.
    const result = structuredClone({ ...mounted, atEnd: log.counts, turns, recording: recordingOf({ settings, log }) });
    if (pageLab.useState.getState().onScoreboard?.label === label) {
      pageLab.useState.setState({ onScoreboard: { run: runOf(result.recording), label } });
    }
    return result;
  } finally {
    lab.close();
  }
}
