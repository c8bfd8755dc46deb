import { en } from './text.en.js';
import { es } from './text.es.js';

export const text = { en, es };
