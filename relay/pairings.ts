import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { ConnectionTokenClaims } from '../toolkit/relay/protocol.ts';
import type { Limits } from './limits.ts';

const StoredPairing = z.object({ version: z.literal(1), sub: z.string(), iat: z.number(), exp: z.number() });
const SUFFIX = '.pairing.json';

export type Pairings = ReturnType<typeof openPairings>;

/** One file per pairing, named by its token's hash: no token is on disk, and several relays can share the folder. */
export function openPairings(folder: string, limits: Limits) {
  const makeFolder = () => mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (token: string) => join(folder, createHash('sha256').update(token).digest('hex') + SUFFIX);

  function read(file: string): ConnectionTokenClaims | undefined {
    try {
      const claims = StoredPairing.parse(JSON.parse(readFileSync(file, 'utf8')));
      if (claims.exp * 1000 > Date.now()) return claims;
      rmSync(file);
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!isMissing) console.error(`Ignoring ${file}: it is damaged, or from a later version.`);
    }
  }

  function renew(token: string, sessionId: string): ConnectionTokenClaims {
    const iat = Date.now() / 1000;
    const claims = { sub: sessionId, iat, exp: iat + limits.pairingMs / 1000 };
    const draft = `${fileOf(token)}.${process.pid}`;
    writeFileSync(draft, JSON.stringify({ version: 1, ...claims }), { mode: 0o600 });
    renameSync(draft, fileOf(token));
    return claims;
  }

  makeFolder();
  return {
    find: (token: string) => read(fileOf(token)),
    renew,
    remove: (token: string) => rmSync(fileOf(token), { force: true }),
    /** A new pairing, unless the folder is full. */
    create() {
      makeFolder(); // Deleting it is how a user ends every pairing.
      const live = readdirSync(folder).filter((name) => name.endsWith(SUFFIX) && read(join(folder, name)));
      if (live.length >= limits.sessions) return undefined;
      const token = `wml_${randomBytes(24).toString('hex')}`;
      return { token, claims: renew(token, randomUUID()) };
    },
  };
}
