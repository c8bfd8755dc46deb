// The files that a user names on the command line. All are checked before a browser starts, so that no visit is wasted.
import { constants } from 'node:fs';
import { access, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from '@playwright/test';
import { messageOf } from '../../toolkit/core/errors.js';
import { isObject } from '../../toolkit/core/json.js';
import { maskUrlPasswords } from '../meter/describe.js';
import type { ToolWatcher } from './types.ts';

const MAX_FILE_MB = 100;

export type Script = (page: Page, tools: ToolWatcher) => unknown;
export type StorageState = BrowserContextOptions['storageState'];

/** Resolves to undefined if there is nothing at the path that `flag` names. */
export async function findFile(flag: string, path: string) {
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new Error(`${flag} takes a file, but ${path} is a folder.`);
  return existing;
}

/** Throws if `what` couldn't be saved at `path`. */
export async function requireWritable(flag: string, what: string, path: string) {
  await access((await findFile(flag, path)) ? path : dirname(path), constants.W_OK).catch(({ code }) => {
    throw new Error(`Can't save ${what} as ${path} (${code}). Choose another path with ${flag}.`);
  });
}

async function requireFile(flag: string, path: string) {
  const existing = await findFile(flag, path);
  if (!existing) throw new Error(`${flag} takes a file, but there is none at ${path}.`);
  if (existing.size > MAX_FILE_MB * 1e6)
    throw new Error(`${flag} takes up to ${MAX_FILE_MB} MB, but ${path} is larger.`);
}

export async function readJson(flag: string, path: string): Promise<unknown> {
  await requireFile(flag, path);
  const bytes = await readFile(path);
  try {
    // The decoder drops a byte order mark.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    // The parser can quote the file, which may hold a session's cookies. The quotation is left out.
    const cause = messageOf(error).replace(/, .*".*/s, '');
    throw new Error(`${flag} takes JSON in UTF-8, but ${path} is not: ${cause}.`);
  }
}

/** Playwright checks the cookies and origins themselves. It would take any other object for an empty state. */
function isStorageState(value: unknown): value is StorageState {
  return isObject(value) && (Array.isArray(value.cookies) || Array.isArray(value.origins));
}

export async function readStorageState(path: string) {
  const state = await readJson('--storage-state', path);
  if (isStorageState(state)) return state;
  throw new Error(
    `${path} has neither "cookies" nor "origins". Make one with: npx playwright open --save-storage FILE URL`,
  );
}

export async function loadScript(path: string): Promise<Script> {
  await requireFile('--script', path);
  const module = await import(pathToFileURL(path).href).catch((error) => {
    throw new Error(`Can't load the script ${path}: ${maskUrlPasswords(messageOf(error))}`);
  });
  // A module that was compiled to CommonJS has its default export one level down.
  const script = module.default?.default ?? module.default;
  if (typeof script === 'function') return script;
  throw new Error(`${path} must export a function, as in: export default async (page) => { … }`);
}
