import { create } from 'zustand';

export const LANGUAGES = /** @type {const} */ ({ en: 'English', es: 'Español' });

/** @typedef {keyof typeof LANGUAGES} Language */

export const useLanguage = create(() => /** @type {{ language: Language }} */ ({ language: 'en' }));

/**
 * One part's text, in the current language.
 * @template Text
 * @param {Record<Language, Text>} translations
 */
export const useText = (translations) => translations[useLanguage((state) => state.language)];
