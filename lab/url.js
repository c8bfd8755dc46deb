/** @import { Lab, Notice } from './lab.js' */
import { create } from 'zustand';
import { LANGUAGES, useLanguage } from '../common/ui/language.js';
import { keysOf } from '../common/ui/parts.js';
import { DEFAULT_SETTINGS, HOOKS_WITH_OWN, settingsToParams, VIEW_NAMES } from './settings.js';
import { text } from './text.js';

/**
 * New values for URL parameters. A null value removes the parameter.
 * @typedef {Record<string, string | null>} ParamChanges
 */

const LONGEST_ECHO = 40;
const RUN_PREFIX = '#run=';

/** What a chat program leaves on a link's end when it takes the sentence's punctuation for a part of it. */
const STUCK_PUNCTUATION = /[\s.,;:!?)\]>"'”’»*]{1,8}$/;

/** The fragment of the shared link that the lab is showing. It stays in the address, so a reload opens it again. */
let sharedHash = '';

/** The current query string, for views that follow it. */
export const useSearch = create(() => location.search);

/**
 * @param {string} search
 * @param {string} name
 */
function paramAsTyped(search, name) {
  return [...new URLSearchParams(search)].find(([key]) => key.trim().toLowerCase() === name)?.[1].trim();
}

/** @param {string} typed */
const cleanValue = (typed) => typed.replace(STUCK_PUNCTUATION, '').toLowerCase();

/**
 * Reads a URL parameter, and ignores letter case, stray spaces and punctuation stuck to its end.
 * @param {string} search
 * @param {string} name
 */
export function readParam(search, name) {
  const typed = paramAsTyped(search, name);
  return typed && cleanValue(typed);
}

/**
 * @param {string} search
 * @param {readonly string[]} preferredLanguages
 */
export function readUrl(search, preferredLanguages) {
  /** @type {Notice[]} */
  const notices = [];

  /**
   * @template {string} Value
   * @param {string} name
   * @param {readonly Value[]} allowed
   */
  function choose(name, allowed) {
    const typed = paramAsTyped(search, name) ?? '';
    const given = cleanValue(typed);
    const value = allowed.find((candidate) => candidate === given);
    if (given && !value) {
      notices.push((language) => text[language].unknownValue(name, typed.slice(0, LONGEST_ECHO), allowed.join(', ')));
    }
    return value;
  }

  const hook = choose('hook', HOOKS_WITH_OWN) ?? DEFAULT_SETTINGS.hook;
  // An address never runs a draft. It opens the editor, and the cart starts on the default hook.
  const opensEditor = hook === 'custom';
  const settings = {
    hook: opensEditor ? DEFAULT_SETTINGS.hook : hook,
    strict: choose('strict', ['0', '1']) === '1',
    catch: choose('catch', ['0', '1']) !== '0',
    described: choose('described', ['0', '1']) === '1',
  };
  const languages = keysOf(LANGUAGES);
  const [preferred = 'en'] = preferredLanguages.flatMap((tag) =>
    languages.filter((code) => code === tag.split('-')[0]),
  );
  choose('view', VIEW_NAMES);

  return {
    settings,
    opensEditor,
    runtime: choose('runtime', ['shim', 'native']),
    chrome: choose('chrome', ['156', '160']),
    language: choose('lang', languages) ?? preferred,
    isolated: choose('isolated', ['0', '1']) === '1',
    notices,
  };
}

/**
 * Returns this page's address, with some parameters changed.
 * @param {ParamChanges} changes
 */
export function hrefWith(changes) {
  const kept = [...new URLSearchParams(location.search)].filter(([key]) => !(key.trim().toLowerCase() in changes));
  const added = Object.entries(changes).flatMap(([key, value]) => (value === null ? [] : [[key, value]]));
  const search = new URLSearchParams([...kept, ...added]).toString();
  return search ? `${location.pathname}?${search}` : location.pathname;
}

/**
 * @param {ParamChanges} changes
 * @param {'pushState' | 'replaceState'} [method]
 */
export function navigate(changes, method = 'pushState') {
  history[method](null, '', hrefWith(changes) + sharedHash);
  useSearch.setState(location.search, true);
}

/** @param {string} hash The fragment of the link that is now on show, or '' once the lab shows something else. */
export function setSharedHash(hash) {
  if (hash === sharedHash) return;
  sharedHash = hash;
  navigate({}, 'replaceState');
}

const hasUnopenedRun = () => location.hash.startsWith(RUN_PREFIX) && location.hash !== sharedHash;

/**
 * Writes the switches and the language to the URL when they change.
 * @param {Lab} lab
 */
export function keepUrlInStep(lab) {
  /** @type {ParamChanges} */
  const changed = {};
  const write = () => navigate(changed, 'replaceState');

  lab.useState.subscribe(({ settings, log }, previous) => {
    if (log !== previous.log) setSharedHash('');
    if (settings === previous.settings) return;
    Object.assign(changed, settingsToParams(settings));
    write();
  });
  useLanguage.subscribe(({ language }) => {
    changed.lang = language;
    write();
  });
  // Back and Forward restore an older address but don't restart the run, so the current switches are written again.
  addEventListener('popstate', () => hasUnopenedRun() || write());
}

/**
 * Opens the run in a shared link: now, when one is pasted over this page's address, and on going back to one.
 * @param {(hash: string) => Promise<void>} openLink
 */
export function followSharedLinks(openLink) {
  const open = () => hasUnopenedRun() && openLink(location.hash);
  addEventListener('popstate', open);
  return open();
}
