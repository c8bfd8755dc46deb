// The one place where the lab's agent keeps a listed entry and calls `executeTool` itself. Everywhere else it goes through
// `pageTools`, which looks the tool up again for each call and so never meets this refusal.
/** @import { Turn } from '../agent.js' */
/** @import { ModelContext } from '../../webmcp-shim.js' */
/** @import { PlayRun } from '../play-run.js' */
import { cartInResult } from '../cart-view.js';
import { openIsolatedLab } from '../isolated-lab.js';
import { playRun } from '../play-run.js';
import { recordingOf } from '../run.js';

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
 * Plays a run in a hidden frame whose shim plays Chrome 160. The agent lists the tools before the steps, and calls one
 * after them.
 * @type {PlayRun}
 */
export async function playWithKeptEntry(_lab, { settings, steps }, announce) {
  const holder = document.body.appendChild(Object.assign(document.createElement('div'), { hidden: true }));
  try {
    const lab = await openIsolatedLab(holder, { chrome: '160' });
    const mounted = await playRun(lab, { settings, steps: [] });
    await announce({ action: 'list-tools' });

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

    const { log } = lab.useState.getState();
    const turns = [{ id: 0, tool: TOOL, input: {}, ...outcome }];
    // The copy belongs to this page, so it doesn't keep the frame in memory.
    return structuredClone({ ...mounted, atEnd: log.counts, turns, recording: recordingOf({ settings, log }) });
  } finally {
    holder.remove();
  }
}
