/** @import { ReactElement } from 'react' */
import htm from 'htm';
import { createElement } from 'react';

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => ReactElement} */
// @ts-expect-error htm's types describe its CommonJS build, so they put `bind` on `htm.default`.
export const html = htm.bind(createElement);
