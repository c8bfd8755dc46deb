import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The package's folder. It is found by name, since this file lies at another depth when compiled into `dist/`. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('webmcp-lab/package.json'));

/** The source of the command. The installed package has only its compiled form. */
export const CLI_SOURCE = join(ROOT, 'cli', 'main.ts');

/** True in a clone of the repository, where the source may have been edited since `dist/` was built. */
export const IS_CLONE = existsSync(CLI_SOURCE);
