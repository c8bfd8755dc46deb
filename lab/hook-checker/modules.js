// The sandbox may ask nothing of any host, so it gets its modules as text: ours, and React from wherever the page got it.

/** A static import or re-export, minified or not. It must begin a statement, which one in a comment or a message doesn't. */
const IMPORT = /((?:^|[;}]|\*\/) *(?:import|export)(?:[\w$\s*{},]+from)? *["'])([^"'\s]+)(?=["'])/gm;

/**
 * A module and all that it imports, by URL, with each specifier rewritten to its URL.
 * @param {string} entry
 * @returns {Promise<Record<string, string>>}
 */
export async function gatherModules(entry) {
  /** @type {Record<string, string>} */
  const modules = {};

  /** @param {string} url */
  async function gather(url) {
    if (url in modules) return;
    modules[url] = '';
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${response.status} ${url}`);
    /** @type {string[]} */
    const imported = [];
    modules[url] = (await response.text()).replace(IMPORT, (_match, before, specifier) => {
      const href = /^[./]/.test(specifier) ? new URL(specifier, response.url).href : import.meta.resolve(specifier);
      imported.push(href);
      return before + href;
    });
    await Promise.all(imported.map(gather));
  }

  await gather(entry);
  return modules;
}
