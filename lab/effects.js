// Follows what the hook has just done, so that the lines which did it can light up.
/** @import { Finding, LogEvent } from '../meter/types.ts' */

/**
 * Something that a line of the hook did. `index` is its place in the log.
 * @typedef {{ kind: 'register' | 'abort' | 'stale' | 'unhandled', tool: string, index: number }} Effect
 */

/** A step that does more than this has lit every line that it can. */
const EFFECTS_KEPT = 200;

/**
 * @param {LogEvent} event
 * @param {Finding} [finding]
 * @returns {Effect | undefined}
 */
function effectOf(event, finding) {
  const { index } = event;
  if (event.type === 'register' || event.type === 'abort') return { kind: event.type, tool: event.tool, index };
  if (finding?.kind === 'unhandled-rejection') return { kind: 'unhandled', tool: finding.tool, index };
  return finding?.kind === 'stale' ? { kind: 'stale', tool: finding.tool, index } : undefined;
}

export function followEffects() {
  /** @type {readonly Effect[]} */
  let effects = [];
  let isMounting = true;
  let isNewStep = false;

  return {
    /** The effects of the latest click. An agent's calls follow each other fast, so the last costly one's are kept. */
    latest: () => effects,
    /**
     * @param {LogEvent} event
     * @param {Finding} [finding]
     */
    note(event, finding) {
      if (event.type === 'action') effects = [];
      if (event.type === 'action' || event.type === 'call') [isMounting, isNewStep] = [false, true];

      const effect = effectOf(event, finding);
      // Every hook has to register when it mounts, so that isn't a cost worth pointing at.
      if (!effect || (isMounting && effect.kind !== 'unhandled')) return;
      effects = isNewStep ? [effect] : [...effects, effect].slice(0, EFFECTS_KEPT);
      isNewStep = false;
    },
  };
}
