// Learns which tools wait for a person, and reaches their prompts. The browser knows neither, so the toolkit tells us.
/** @import { ConfirmationGate } from '../../../toolkit/core/types.ts' */
/** @import { Consent } from './messages.ts' */
import { sameJson } from '../../../toolkit/core/json.js';
import { watchToolkit } from '../../../toolkit/core/watcher.js';

/** A handler that uses one of these words probably asks the person by itself. */
const ASKS = /confirm|approv|consent|requestUserInteraction/i;

/** @param {(note: Consent) => void} send */
export function followConsent(send) {
  /** @type {Set<ConfirmationGate>} */
  const gates = new Set();
  /**
   * What was last sent of each tool.
   * @type {Map<string, Consent>}
   */
  const known = new Map();

  /** @param {Omit<Consent, 'type'>} consent */
  function update(consent) {
    const note = { type: /** @type {const} */ ('consent'), ...consent };
    if (sameJson(note, known.get(consent.tool))) return;
    known.set(consent.tool, note);
    send(note);
  }

  watchToolkit((news) => {
    if (news.code === 'gate') gates.add(news.gate);
    if (news.code !== 'registry') return;
    const { registry, asksBrowserAgent } = news;
    registry.subscribe(() => {
      for (const { name, mutation, inputSchema } of registry.list()) {
        update({ tool: name, mutation: Boolean(mutation), asks: asksBrowserAgent(name), inputSchema });
      }
    });
  });

  return {
    /**
     * @param {string} name
     * @param {any} tool As it was passed to `registerTool`.
     */
    noteTool(name, tool) {
      if (!known.has(name))
        update({ tool: name, asks: typeof tool?.execute === 'function' && ASKS.test(`${tool.execute}`) });
    },

    /** The gates are only read, never subscribed to, since an app that subscribes is taken to show the prompts itself. */
    prompts: () => [...gates].flatMap((gate) => gate.getQueue().map((prompt) => ({ gate, prompt }))),
  };
}
