// Most visits never meet an agent, so the code that runs calls is downloaded only once somebody could make one.
import { createDownload } from './download.js';

export const loadCalls = /* @__PURE__ */ createDownload('code for calls', () => import('./calls/index.js'));
