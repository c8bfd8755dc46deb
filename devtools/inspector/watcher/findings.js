// Keeps a page's findings, and works out which of them a hot reload has made obsolete. So the panel and the terminal
// drop the same ones.
/** @import { News, Occurrence } from './types.ts' */
import { hasFastRefresh } from '../../patches/react-hook.js';
import { isLibraryUrl, parseFrames, readScript } from './stacks.js';

/** A page that makes up names as it goes would otherwise be followed without end. */
const FINDINGS_KEPT = 500;

/** @param {{ kind: string, tool: string }} finding */
const keyOf = ({ kind, tool }) => `${kind} ${tool}`;

export function keepFindings() {
  /**
   * The first finding of each kind about each tool, with a test of whether its script has been edited since.
   * @type {Map<string, { first: Occurrence, count: number, wasEdited(): Promise<boolean> }>}
   */
  const findings = new Map();
  /** @type {Map<string, ReturnType<typeof readScript>>} */
  const scripts = new Map();

  /** @param {string} stack */
  function followScript(stack) {
    const { url } = parseFrames(stack).find((frame) => !isLibraryUrl(frame.url)) ?? {};
    if (!url || !hasFastRefresh()) return async () => false;
    const script = scripts.get(url) ?? readScript(url);
    scripts.set(url, script);
    return async () => (await readScript(url)).text !== (await script).text;
  }

  return {
    /** @returns {Occurrence[]} */
    list: () => [...findings.values()].map(({ first, count }) => ({ ...first, count })),

    /** @param {Extract<News, { tool: string }>} news */
    note(news) {
      const key = keyOf(news);
      const earlier = findings.get(key);
      if (news.type === 'retraction') findings.delete(key);
      else if (earlier) findings.set(key, { ...earlier, count: earlier.count + 1 });
      else if (findings.size < FINDINGS_KEPT)
        findings.set(key, { first: news, count: 1, wasEdited: followScript(news.stack) });
    },

    /**
     * Notes that a finding still holds, without counting it again. Returns false if there is no such finding.
     * @param {Pick<Occurrence, 'kind' | 'tool'>} finding
     */
    renew(finding) {
      const earlier = findings.get(keyOf(finding));
      // A new record is how `findObsolete` knows that the new code has repeated the finding.
      if (earlier) findings.set(keyOf(finding), { ...earlier });
      return Boolean(earlier);
    },

    /**
     * Reports the findings whose code a hot reload has replaced, unless the new code has just repeated them.
     * @param {Promise<Set<string>>} reloadedTools
     * @param {(finding: Occurrence) => void} onObsolete
     */
    async findObsolete(reloadedTools, onObsolete) {
      const before = [...findings];
      scripts.clear();
      const tools = await reloadedTools;
      for (const [key, kept] of before) {
        // Nothing says which code is behind a spec that the toolkit has rejected, so any hot reload may repair that.
        const isReplaced = kept.first.isRejectedSpec || tools.has(kept.first.tool) || (await kept.wasEdited());
        if (isReplaced && findings.get(key) === kept) onObsolete(kept.first);
      }
    },
  };
}
