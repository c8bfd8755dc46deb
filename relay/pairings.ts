import { createHash, randomBytes, randomUUID } from 'node:crypto';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { ConnectionTokenClaims } from '../toolkit/core/relay/protocol.ts';
import { parseJson } from './json.ts';
import type { Limits } from './limits.ts';

const StoredPairing = z.object({ version: z.literal(1), sub: z.string(), iat: z.number(), exp: z.number() });
const SUFFIX = '.pairing.json';

/** The folder can't be used at the moment. That never means that a pairing has ended. */
export class DataDirError extends Error {}

export type Pairings = ReturnType<typeof openPairings>;

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? error.code : undefined);

/** One file per pairing, named by its token's hash: no token is on disk, and several relays can share the folder. */
export function openPairings(folder: string, limits: Limits) {
  const reported = new Set<string>();
  const makeFolder = () => mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (token: string) => join(folder, createHash('sha256').update(token).digest('hex') + SUFFIX);

  function inFolder<Result>(action: string, work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      const why = codeOf(cause) ?? (cause instanceof Error ? cause.message : cause);
      const advice = 'Check that folder, or choose another with --data-dir.';
      throw new DataDirError(`Can't ${action} in ${folder} (${why}). ${advice}`, { cause });
    }
  }

  /** Prints each problem once, since tabs and clients keep trying. */
  function report({ message }: DataDirError) {
    if (!reported.has(message)) console.error(message);
    reported.add(message);
  }

  /** Does work that isn't essential. If the folder can't be used, this reports the problem and returns undefined. */
  function tolerate<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof DataDirError)) throw error;
      report(error);
    }
  }

  function load(file: string): ConnectionTokenClaims | undefined {
    try {
      const { data } = StoredPairing.safeParse(parseJson(readFileSync(file, 'utf8')));
      if (!data) throw new Error(`${basename(file)} is damaged, or from a later version`);
      return data;
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }

  const remove = (file: string) => inFolder('delete a pairing', () => rmSync(file, { force: true }));

  function read(file: string) {
    const claims = inFolder('read a pairing', () => load(file));
    if (!claims || claims.exp * 1000 > Date.now()) return claims;
    tolerate(() => remove(file));
  }

  function save(token: string, sessionId: string, lifeMs: number): ConnectionTokenClaims {
    const iat = Date.now() / 1000;
    const claims = { sub: sessionId, iat, exp: iat + lifeMs / 1000 };
    const draft = `${fileOf(token)}.${process.pid}`;
    inFolder('save pairings', () => {
      try {
        writeFileSync(draft, JSON.stringify({ version: 1, ...claims }), { mode: 0o600 });
        renameSync(draft, fileOf(token));
      } finally {
        rmSync(draft, { force: true });
      }
    });
    return claims;
  }

  inFolder('save pairings', makeFolder);
  // A read-only folder gets a warning only, because the pairings that it already holds still work.
  tolerate(() => inFolder('save pairings', () => rmdirSync(mkdtempSync(join(folder, 'probe-')))));

  return {
    report,
    tolerate,
    /** Undefined if the token is unknown or has expired. Throws a `DataDirError` if the file can't be read. */
    find: (token: string) => read(fileOf(token)),
    /** If the new date can't be saved, the pairing keeps its old one. */
    renew: (token: string, sessionId: string) => void tolerate(() => save(token, sessionId, limits.pairingMs)),
    remove: (token: string) => remove(fileOf(token)),
    /** A new pairing, unless the folder is full. It expires soon unless a tab connects with it. */
    create() {
      inFolder('save pairings', makeFolder); // Deleting the folder is how a user ends every pairing.
      const names = inFolder('list pairings', () => readdirSync(folder));
      const live = names.filter((name) => name.endsWith(SUFFIX) && tolerate(() => read(join(folder, name))));
      if (live.length >= limits.sessions) return undefined;
      const token = `wml_${randomBytes(24).toString('hex')}`;
      return { token, claims: save(token, randomUUID(), limits.unusedPairingMs) };
    },
  };
}
