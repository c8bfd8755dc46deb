import htm from 'htm';
import { createElement } from 'react';

/**
 * @this {unknown[]}
 * @param {Parameters<typeof createElement>} args
 */
function createFreshElement(...args) {
  // This is htm's documented way to turn off its cache of static subtrees, which would skip renders that JSX performs.
  this[0] = 3;
  return createElement(...args);
}

/** JSX without a build: html`<${Cart} size=${2} />`. */
export const html =
  /** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import('react').ReactElement} */ (
    /** @type {any} */ (htm).bind(createFreshElement)
  );
