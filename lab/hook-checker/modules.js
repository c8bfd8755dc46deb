// The sandbox can't make requests, so the page fetches its modules, ours and React's, and passes them in as text.
import { init, parse } from 'es-module-lexer';

/**
 * Replaces the specifier of each static import and re-export.
 * @param {string} source
 * @param {(specifier: string) => string} replace
 */
export async function rewriteImports(source, replace) {
  await init();
  let rewritten = '';
  let position = 0;
  for (const found of parse(source)[0]) {
    if (found.type !== 'static' && found.type !== 'reexport-star') continue;
    rewritten += source.slice(position, found.start) + replace(found.specifier);
    position = found.end;
  }
  return rewritten + source.slice(position);
}

/**
 * Fetches a module and all that it imports, by URL, with each specifier rewritten to its URL.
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
    modules[url] = await rewriteImports(await response.text(), (specifier) => {
      const href = /^[./]/.test(specifier) ? new URL(specifier, response.url).href : import.meta.resolve(specifier);
      imported.push(href);
      return href;
    });
    await Promise.all(imported.map(gather));
  }

  await gather(entry);
  return modules;
}
