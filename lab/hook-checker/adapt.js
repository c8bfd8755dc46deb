// Makes a pasted hook look like ours: a function that takes one tool, and a provider to put around the app.
/** @import { ReactNode } from 'react' */
/** @import { WebMCPContextValue, WebMCPTool } from '../../use-webmcp-tool.js' */
/** @import { Declaration } from './load.js' */
/** @import { Usage } from './protocol.js' */
import { createElement } from 'react';
import { WebMCPContext } from '../../use-webmcp-tool.js';
import { fieldOf } from './protocol.js';

/**
 * @typedef {object} Subject
 * @property {(tool: WebMCPTool) => unknown} useTool
 * @property {(app: ReactNode) => ReactNode} wrap
 */

/**
 * The arguments that a hook may take.
 * @type {Record<string, (tool: WebMCPTool) => unknown[]>}
 */
export const SIGNATURES = {
  tool: (tool) => [tool],
  list: (tool) => [[tool]],
  options: (tool) => [{ tools: [tool] }],
  handler: ({ execute, ...contract }) => [{ ...contract, handler: execute }],
  pair: ({ execute, ...contract }) => [contract, execute],
  named: ({ name, ...rest }) => [name, rest],
  positional: ({ name, description, inputSchema, execute }) => [name, description, inputSchema, execute],
};

/**
 * Returns the providers that might give the hook its `modelContext`, the likeliest first.
 * @param {Declaration[]} pasted
 * @param {WebMCPContextValue} value
 * @returns {Record<string, Subject['wrap'] | undefined>}
 */
export function wrappersFor(pasted, value) {
  const provider = pasted.find(({ name }) => /^[A-Z].*Provider$/.test(name))?.value;
  const context = pasted.find((found) => /mcp|model/i.test(found.name) && fieldOf(found.value, 'Provider'))?.value;
  /**
   * @param {any} type
   * @param {object} props
   */
  const around = (type, props) => type && ((/** @type {ReactNode} */ app) => createElement(type, props, app));

  return {
    ownProvider: around(provider, { modelContext: value.modelContext }),
    ownContext: around(context, { value }),
    ownBareContext: around(context, { value: value.modelContext ?? null }),
    labContext: around(WebMCPContext, { value }),
  };
}

/**
 * @param {Declaration[]} pasted
 * @param {Usage} usage
 * @param {WebMCPContextValue} contextValue
 * @returns {Subject}
 */
export function adapt(pasted, { hook, signature, wrapper }, contextValue) {
  const { value } = pasted.find(({ name }) => name === hook) ?? {};
  const wrap = wrappersFor(pasted, contextValue)[wrapper];
  return {
    useTool: (tool) => value(...(SIGNATURES[signature]?.(tool) ?? [])),
    wrap: (app) => wrap?.(app),
  };
}
