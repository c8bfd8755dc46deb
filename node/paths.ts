import { join } from 'node:path';

/** The package's folder. Both `scripts/` and the compiled `dist/` sit directly beneath it. */
export const ROOT = join(import.meta.dirname, '..');
