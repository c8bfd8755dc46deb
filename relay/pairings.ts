import { createHash, randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../toolkit/core/errors.js';
import { parseJson } from '../toolkit/core/json.js';
import type { ConnectionTokenClaims } from '../toolkit/core/relay/protocol.ts';
import type { Limits } from './limits.ts';

const StoredPairing = z.object({ version: z.literal(1), sub: z.string(), iat: z.number(), exp: z.number() });
const SUFFIX = '.pairing.json';

/** The folder can't be used at the moment. That never means that a pairing has ended. */
export class DataDirError extends Error {}

/** Does work that isn't essential. Returns undefined if the folder can't be used. */
export function tolerate<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DataDirError)) throw error;
  }
}

export type Pairings = ReturnType<typeof openPairings>;

const codeOf = (error: unknown) => (error instanceof Error && 'code' in error ? error.code : undefined);

/** One file per pairing, named by its token's hash: no token is on disk, and several relays can share the folder. */
export function openPairings(folder: string, limits: Limits) {
  const reported = new Set<string>();
  const makeFolder = () => fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (token: string) => join(folder, createHash('sha256').update(token).digest('hex') + SUFFIX);

  function explain(action: string, cause: unknown) {
    const advice = 'Check that folder, or choose another with --data-dir.';
    return new DataDirError(`Can't ${action} in ${folder} (${codeOf(cause) ?? messageOf(cause)}). ${advice}`, {
      cause,
    });
  }

  /** Prints each problem only once, since tabs and clients keep trying. */
  function inFolder<Result>(action: string, work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      const error = explain(action, cause);
      if (!reported.has(error.message)) console.error(error.message);
      reported.add(error.message);
      throw error;
    }
  }

  function load(file: string): ConnectionTokenClaims | undefined {
    try {
      const { data } = StoredPairing.safeParse(parseJson(fs.readFileSync(file, 'utf8')));
      if (!data) throw new Error(`${basename(file)} is damaged, or from a later version`);
      return data;
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }

  const remove = (file: string) => inFolder('delete a pairing', () => fs.rmSync(file, { force: true }));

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
        fs.writeFileSync(draft, JSON.stringify({ version: 1, ...claims }), { mode: 0o600 });
        fs.renameSync(draft, fileOf(token));
      } finally {
        fs.rmSync(draft, { force: true });
      }
    });
    return claims;
  }

  try {
    makeFolder();
  } catch (cause) {
    throw explain('save pairings', cause);
  }
  // A read-only folder gets a warning only, because the pairings that it already holds still work.
  tolerate(() => inFolder('save pairings', () => fs.rmdirSync(fs.mkdtempSync(join(folder, 'probe-')))));

  return {
    /** Undefined if the token is unknown or has expired. Throws a `DataDirError` if the file can't be read. */
    find: (token: string) => read(fileOf(token)),
    /** If the new date can't be saved, the pairing keeps its old one. */
    renew: (token: string, sessionId: string) => void tolerate(() => save(token, sessionId, limits.pairingMs)),
    remove: (token: string) => remove(fileOf(token)),
    /** A new pairing, unless the folder is full. It expires soon unless a tab connects with it. */
    create() {
      inFolder('save pairings', makeFolder); // Deleting the folder is how a user ends every pairing.
      const names = inFolder('list pairings', () => fs.readdirSync(folder));
      const live = names.filter((name) => name.endsWith(SUFFIX) && tolerate(() => read(join(folder, name))));
      if (live.length >= limits.sessions) return undefined;
      const token = `wml_${randomBytes(24).toString('hex')}`;
      return { token, claims: save(token, randomUUID(), limits.unusedPairingMs) };
    },
  };
}
