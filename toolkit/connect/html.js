import htm from 'htm';
import { createElement } from 'react';

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => import('react').ReactElement} */
export const html = /** @type {any} */ (htm).bind(createElement); // htm's types describe its CommonJS build.
