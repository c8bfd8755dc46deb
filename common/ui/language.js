import { create } from 'zustand';

export const LANGUAGES = /** @type {const} */ ({ en: 'English', es: 'Español' });

/** @typedef {keyof typeof LANGUAGES} Language */

export const useLanguage = create(() => /** @type {{ language: Language }} */ ({ language: 'en' }));

/**
 * Picks the current language's text from a set of translations.
 * @template Text
 * @param {Record<Language, Text>} translations
 */
export const useText = (translations) => translations[useLanguage((state) => state.language)];
