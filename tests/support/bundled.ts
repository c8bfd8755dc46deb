// The toolkit's test page as an app's bundler would split it. Its 80 modules cost more to fetch than most tests to run.
import { basename, join } from 'node:path';
import { build } from 'esbuild';

export const BUNDLED = '/bundled/';

let files;

async function bundle() {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'toolkit-page.js')],
    external: ['react', 'react-dom'],
    // A browser has no `process`, and the toolkit must see that as it does without a bundler.
    define: { 'process.env.NODE_ENV': 'process.env.NODE_ENV' },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });
  return new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
}

export async function answerWithBundle(request, response) {
  files ??= bundle();
  const text = (await files).get(basename(request.url));
  response
    .writeHead(text ? 200 : 404, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' })
    .end(text);
}
