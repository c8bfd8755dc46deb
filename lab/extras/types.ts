import type { ToolHook } from '../../cart-tools.js';
import type { Log } from '../../devtools/meter/log.js';
import type { ModelContext } from '../../webmcp-shim.js';

/** What a lesson's extra part of the app is given. `useTool` is the chosen hook. */
export interface ExtraProps {
  log: Log;
  modelContext: ModelContext;
  useTool: ToolHook;
}
