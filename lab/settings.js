export const HOOKS = /** @type {const} */ (['contract', 'naive', 'stale', 'toolkit']);

/** @typedef {(typeof HOOKS)[number]} HookName */
/** @typedef {{ hook: HookName, strict: boolean, catch: boolean }} Settings */

/** @type {Settings} */
export const DEFAULT_SETTINGS = { hook: 'contract', strict: false, catch: true };

/**
 * The settings as URL parameters.
 * @param {Settings} settings
 */
export const settingsToParams = (settings) => ({
  hook: settings.hook,
  strict: settings.strict ? '1' : '0',
  catch: settings.catch ? '1' : '0',
});
