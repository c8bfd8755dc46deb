// The entry `webmcp-lab`. Only the modules with hooks say 'use client', so a server component can import this one.
export { useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';
export * from './core/index.js';
export { reactHookForm } from './forms/react-hook-form.js';
export { useFormTool } from './forms/use-form-tool.js';
export {
  useContributeViewState,
  useRegisterTool,
  useRegisterTools,
  useTool,
  useToolActivity,
  useToolRegistry,
  useToolRegistryRef,
  useToolsPending,
} from './react/hooks.js';
export { WebMCPProvider } from './react/provider.js';
export { useConfirmationQueue } from './react/use-confirmation-queue.js';
export { useRelaySession } from './react/use-relay-session.js';

/** @typedef {import('../use-webmcp-tool.js').WebMCPContextValue} WebMCPContextValue */
/** @typedef {import('../use-webmcp-tool.js').WebMCPTool} WebMCPTool */
/** @typedef {import('./react/provider.js').WebMCPProviderProps} WebMCPProviderProps */
/** @typedef {import('./react/types.ts').UseRelaySessionOptions} UseRelaySessionOptions */
/** @typedef {import('./react/types.ts').UseRelaySessionResult} UseRelaySessionResult */
/** @typedef {import('./forms/types.ts').FormToolEvent} FormToolEvent */
/**
 * @template [Values=Record<string, any>]
 * @typedef {import('./forms/types.ts').FormToolFields<Values>} FormToolFields
 */
/**
 * @template [Values=Record<string, any>]
 * @typedef {import('./forms/types.ts').FormToolOptions<Values>} FormToolOptions
 */
/** @typedef {import('./forms/types.ts').HeadlessFormToolEvent} HeadlessFormToolEvent */
/**
 * @template [Values=Record<string, any>]
 * @typedef {import('./forms/types.ts').HeadlessFormToolOptions<Values>} HeadlessFormToolOptions
 */
/** @typedef {import('./forms/types.ts').FormToolProps} FormToolProps */
