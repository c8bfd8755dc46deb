import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../common/node/paths.ts';
import { copySite } from './copy-site.ts';

const folder = join(ROOT, 'site');
await rm(folder, { recursive: true, force: true });
await copySite(folder);
console.log(`The lab is in ${folder}. Put that folder on any static host.`);
