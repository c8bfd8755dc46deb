// Works out which findings a hot reload has made obsolete, so that the panel and the terminal drop the same ones.
/** @import { Occurrence } from './types.ts' */
import { hasFastRefresh } from '../../patches/react-hook.js';
import { isLibraryUrl, parseFrames } from './sites.js';

/** A page that makes up names as it goes would otherwise be followed without end. */
const FINDINGS_FOLLOWED = 500;

/** @param {string} url */
const readScript = (url) =>
  fetch(url, { mode: 'same-origin', cache: 'no-store' })
    .then((response) => response.text())
    .catch(() => undefined);

/** @param {(finding: Occurrence) => void} onRepaired */
export function followRepairs(onRepaired) {
  /**
   * The latest finding of each kind about each tool, with a test of whether its script has been edited since the first.
   * @type {Map<string, { latest: Occurrence, wasEdited(): Promise<boolean> }>}
   */
  const findings = new Map();
  /** @type {Map<string, ReturnType<typeof readScript>>} */
  const scripts = new Map();

  /** @param {string} stack */
  function followScript(stack) {
    const { url } = parseFrames(stack).find((frame) => !isLibraryUrl(frame.url)) ?? {};
    if (!url || !hasFastRefresh()) return async () => false;
    const text = scripts.get(url) ?? readScript(url);
    scripts.set(url, text);
    return async () => (await readScript(url)) !== (await text);
  }

  return {
    /** @param {Occurrence} latest */
    noteFinding(latest) {
      const key = `${latest.kind} ${latest.tool}`;
      const earlier = findings.get(key);
      if (!earlier && findings.size === FINDINGS_FOLLOWED) return;
      findings.set(key, { latest, wasEdited: earlier?.wasEdited ?? followScript(latest.stack) });
    },

    /**
     * Reports the findings whose code a hot reload has replaced, unless the new code has just repeated them.
     * @param {Promise<Set<string>>} reloadedTools
     */
    async noteHotReload(reloadedTools) {
      const before = [...findings];
      scripts.clear();
      const tools = await reloadedTools;
      for (const [key, { latest, wasEdited }] of before) {
        // Nothing says which code is behind a spec that the toolkit has rejected, so any hot reload may repair that.
        const isReplaced = latest.isRejectedSpec || tools.has(latest.tool) || (await wasEdited());
        if (!isReplaced || findings.get(key)?.latest !== latest) continue;
        findings.delete(key);
        onRepaired(latest);
      }
    },
  };
}
