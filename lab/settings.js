// What a visitor can choose: a hook, its switches and a view.

/** The hooks that can be edited. */
export const TEACHING_HOOKS = /** @type {const} */ (['contract', 'naive', 'stale']);

/** The hooks that come with the lab. */
export const HOOKS = /** @type {const} */ ([...TEACHING_HOOKS, 'toolkit']);

/** `custom` is "Your hook", which exists once a draft has been run. */
export const HOOKS_WITH_OWN = /** @type {const} */ ([...HOOKS, 'custom']);

/** @typedef {(typeof HOOKS_WITH_OWN)[number]} HookName */
/**
 * `described` puts the subtotal in a tool's description. A saved run may leave it out, and it is then off.
 * @typedef {{ hook: HookName, strict: boolean, catch: boolean, described?: boolean }} Settings
 */

/** @type {Settings} */
export const DEFAULT_SETTINGS = { hook: 'contract', strict: false, catch: true, described: false };

/**
 * The settings as URL parameters. A null value leaves the parameter out.
 * @param {Settings} settings
 */
export const settingsToParams = (settings) => ({
  hook: settings.hook,
  strict: settings.strict ? '1' : '0',
  catch: settings.catch ? '1' : '0',
  described: settings.described ? '1' : null,
});

/** What `?view=` opens, in the order of the tabs. */
export const VIEW_NAMES = /** @type {const} */ (['lessons', 'compare', 'timeline', 'checker', 'connect', 'video']);

/** @typedef {(typeof VIEW_NAMES)[number]} ViewName */

/** The relay session keeps its pairings here, in a format of its own. */
export const PAIRING_KEY = 'webmcp-lab:relay';
