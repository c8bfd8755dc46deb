// The entry `webmcp-lab`. It has no 'use client': the modules with hooks do, so a server component can import from it.
export { useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';
export * from './core/index.js';
export * from './core/relay/index.js';
export {
  useConfirmationQueue,
  useContributeViewState,
  useRegisterTool,
  useTool,
  useToolActivity,
  useToolRegistry,
  useToolRegistryRef,
} from './react/hooks.js';
export { WebMCPProvider } from './react/provider.js';

/** @typedef {import('../use-webmcp-tool.js').WebMCPContextValue} WebMCPContextValue */
/** @typedef {import('../use-webmcp-tool.js').WebMCPTool} WebMCPTool */
/** @typedef {import('./react/provider.js').WebMCPProviderProps} WebMCPProviderProps */
