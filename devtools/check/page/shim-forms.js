// Gives a browser without WebMCP its form tools.
/** @import { Tools } from '../../inspector/watcher/types.ts' */
import { attachFormTools } from '../../../shim/attach.js';
import { pageTools } from '../../../toolkit/core/page-tools.js';
import { createModelContext } from '../../../webmcp-shim.js';

/**
 * Returns the page's tools together with those of its forms. The forms are on a context of their own, so that they
 * cause no `toolchange` event on the page's, and leave a test's counts as they are.
 * @param {() => void} onFormsChange
 * @returns {Tools}
 */
export function withFormTools(onFormsChange) {
  const context = createModelContext();
  attachFormTools(context);
  const [page, forms] = [pageTools(), pageTools(context)];
  forms.subscribe(onFormsChange);

  return {
    subscribe(listener) {
      const stops = [page.subscribe(listener), forms.subscribe(listener)];
      return () => {
        for (const stop of stops) stop();
      };
    },

    async list() {
      const [own, ofForms] = await Promise.all([page.list(), forms.list()]);
      const taken = new Set(own.map(({ name }) => name));
      return [...own, ...ofForms.filter(({ name }) => !taken.has(name))];
    },

    async call(name, input) {
      const isOwn = (await page.list()).some((tool) => tool.name === name);
      return (isOwn ? page : forms).call(name, input);
    },
  };
}
