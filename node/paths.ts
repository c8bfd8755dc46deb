import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The package's folder. This file is one level beneath it, both as source and when compiled into `dist/`. */
export const ROOT = join(import.meta.dirname, '..');

/** The source of the command. The installed package has only its compiled form. */
export const CLI_SOURCE = join(ROOT, 'cli', 'main.ts');

/** True in a clone of the repository, where the source may have been edited since `dist/` was built. */
export const IS_CLONE = existsSync(CLI_SOURCE);
