/** @typedef {import('./run.js').Effect} Effect */
export {};
