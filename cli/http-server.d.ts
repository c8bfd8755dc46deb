declare module 'http-server/lib/core/index.js' {
  import type { RequestListener } from 'node:http';

  export default function serveFiles(options: {
    root: string;
    cache: string;
    showDir: boolean;
    autoIndex: boolean;
    gzip: boolean;
  }): RequestListener;
}
