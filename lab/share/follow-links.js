/** @import { Lab } from '../lab.js' */
import { hasUnopenedRun } from '../url.js';

/**
 * Opens the run in a shared link: on load, when one is pasted over this page's address, and on going back to one.
 * @param {Lab} lab
 */
export function followSharedLinks(lab) {
  async function openLink() {
    const { hash } = location;
    if (hasUnopenedRun()) await (await import('./replay.js')).openLink(lab, hash);
  }
  addEventListener('popstate', openLink);
  return openLink();
}
