// The entry `webmcp-lab`. It has no 'use client': the modules with hooks do, so a server component can import from it.
export { useWebMCPTool, WebMCPContext } from '../use-webmcp-tool.js';
export * from './core.js';
export {
  useConfirmationQueue,
  useContributeViewState,
  useRegisterTool,
  useTool,
  useToolActivity,
  useToolRegistry,
  useToolRegistryRef,
} from './hooks.js';
export { WebMCPProvider } from './provider.js';
export * from './relay/index.js';

/** @typedef {import('../use-webmcp-tool.js').WebMCPContextValue} WebMCPContextValue */
/** @typedef {import('../use-webmcp-tool.js').WebMCPTool} WebMCPTool */
/** @typedef {import('./provider.js').WebMCPProviderProps} WebMCPProviderProps */
