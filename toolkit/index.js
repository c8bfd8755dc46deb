export * from '../use-webmcp-tool.js';
