import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { vendorName } from '../../cli/import-map.ts';
import { ROOT } from '../../common/node/paths.ts';

/** Aliases that make a bundler use React 18.2, the oldest version that the package supports. */
export const REACT_18 = { react: 'react-18', 'react-dom': 'react-dom-18' };

const SPECIFIERS = ['react', 'react-dom', 'react-dom/client'];
const require = createRequire(import.meta.url);
let bundle;

/** One module whose default export is a list of the three, so that there is one copy of React. */
async function bundleReact18() {
  const contents = `export default [${SPECIFIERS.map((specifier) => `require('${specifier}')`)}];`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    alias: REACT_18,
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

function exportsOf(specifier) {
  if (specifier === 'react') return Object.keys(require('react-18'));
  return specifier === 'react-dom' ? ['createPortal', 'flushSync'] : ['createRoot', 'hydrateRoot'];
}

/** Makes the lab's import map give React 18.2's development build. Call it before the page loads. */
export async function routeToReact18(page) {
  const serve = (name, body) =>
    page.route(`**/vendor/${name}.js`, (route) => route.fulfill({ contentType: 'text/javascript', body }));
  bundle ??= bundleReact18();
  await serve('react-18', await bundle);
  for (const [index, specifier] of SPECIFIERS.entries()) {
    const body = `import modules from './react-18.js';
      export default modules[${index}];
      export const { ${exportsOf(specifier)} } = modules[${index}];`;
    await serve(vendorName(specifier), body);
  }
}
