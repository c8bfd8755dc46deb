// Chooses where the lab registers its tools: on the browser's own WebMCP, or on the shim.
/** @import { ModelContext } from '../webmcp-shim.js' */
import { documentContext, hasOnlyNavigatorContext, isCurrentContext } from '../toolkit/core/host.js';

/**
 * @typedef {object} Runtime
 * @property {'native' | 'shim'} name
 * @property {ModelContext} modelContext
 * @property {156 | 160} [chrome] The version that the shim plays.
 * @property {boolean} hasNative
 * @property {'native' | 'oldNative' | 'plays160' | 'tooOld' | 'chosen' | 'missing'} reason What the badge explains.
 * @property {'tooOld' | 'noNative' | 'only160'} [surprise] A notice, for a visitor who would have expected native.
 */

/**
 * @param {{ runtime?: 'native' | 'shim', chrome?: '156' | '160', isolated: boolean }} asked
 * @returns {Promise<Runtime>}
 */
export async function chooseRuntime(asked) {
  const native = documentContext();
  const isTooOld = native ? !isCurrentContext(native) : hasOnlyNavigatorContext();
  const chrome = asked.chrome === '160' ? 160 : 156;
  const asksForShim = asked.runtime === 'shim' || chrome === 160 || asked.isolated;
  const asksForNative = asked.runtime === 'native';

  if (native && !asksForShim && (asksForNative || !isTooOld)) {
    return { name: 'native', modelContext: native, hasNative: true, reason: isTooOld ? 'oldNative' : 'native' };
  }

  const { createModelContext, installShim } = await import('../webmcp-shim.js');
  // `document.modelContext` is taken if the browser has WebMCP, and same-origin frames share it, so the shim stays
  // private.
  const modelContext = native ? createModelContext({ chrome }) : installShim({ chrome });
  /** @type {Omit<Runtime, 'reason'>} */
  const shim = { name: 'shim', modelContext, chrome, hasNative: Boolean(native) };
  if (chrome === 160) return { ...shim, reason: 'plays160', surprise: asksForNative ? 'only160' : undefined };
  if (isTooOld) return { ...shim, reason: 'tooOld', surprise: asksForShim ? undefined : 'tooOld' };
  if (native) return { ...shim, reason: 'chosen' };
  return { ...shim, reason: 'missing', surprise: asksForNative ? 'noNative' : undefined };
}
