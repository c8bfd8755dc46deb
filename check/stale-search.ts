// `check --stale`: looks for stale tools during a visit, and adds up what the looks find.
import { blindSpots } from './stale.ts';
import type { StaleTool, ToolWatcher, UnjudgedTool } from './types.ts';

/** With a window, a look follows each pause of this length, because none is possible once the window is closed. */
const PAUSE_MS = 1000;

export function createStaleSearch(tools: ToolWatcher, onStale: (tool: StaleTool) => void) {
  const stale = new Map<string, StaleTool>();
  /** The latest reason for each tool that no look has judged, or undefined once one has. */
  const unjudged = new Map<string, UnjudgedTool | undefined>();
  let failure: string | undefined = 'The visit ended before there was a look for stale tools.';
  let timer: NodeJS.Timeout | undefined;

  async function look() {
    clearTimeout(timer);
    const report = await tools.freshness();
    const [blindSpot] = blindSpots(report);
    failure = blindSpot && `No tool could be judged for staleness. ${blindSpot.message} ${blindSpot.fix}`;
    for (const name of report.fresh) unjudged.set(name, undefined);
    for (const each of report.unjudged)
      if (unjudged.get(each.tool) || !unjudged.has(each.tool)) unjudged.set(each.tool, each);
    for (const each of report.stale.filter(({ tool }) => !stale.has(tool))) {
      stale.set(each.tool, each);
      unjudged.set(each.tool, undefined);
      onStale(each);
    }
  }

  return {
    look,
    lookAfterPause() {
      clearTimeout(timer);
      // The person may navigate or close the window during a look. The next one makes up for it.
      timer = setTimeout(() => look().catch(() => {}), PAUSE_MS).unref();
    },
    conclude() {
      clearTimeout(timer);
      return { stale: [...stale.values()], unjudged: [...unjudged.values()].flatMap((each) => each ?? []), failure };
    },
  };
}
