export { keysOf } from './parts.js';
