import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const [bundle] = buildSync({
  entryPoints: [fileURLToPath(new URL('page.js', import.meta.url))],
  bundle: true,
  write: false,
  globalName: 'probing',
}).outputFiles;

/** An expression that runs `page.js`'s `method` in any window. */
export const expression = (method, settings) =>
  `${bundle.text}globalThis.probing = probing; probing.${method}(${JSON.stringify(settings)})`;
