// The file of `--snapshot`: the contracts of each page's tools, and how a later run differs from them.
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { Validator } from '@cfworker/json-schema';
import { isDeeperThan } from '../../toolkit/core/depth.js';
import { isObject, isRecord, sameJson } from '../../toolkit/core/json.js';
import { findFile, readJson, requireWritable } from './files.ts';
import { looksLikeData, redactPath } from './page/redact.js';
import type { ListedTool } from './types.ts';

const FORMAT = 'webmcp-lab-contracts';
const VERSION = 1;
const MAX_DEPTH = 200;
/** A changed value is shown up to this many characters. */
const VALUE_LENGTH = 200;
/** The keywords of JSON Schema whose lists mean the same in any order. */
const UNORDERED = ['required', 'enum', 'type'];

/** Contracts by the name of their tool. */
type Contracts = Record<string, unknown>;

interface SnapshotFile {
  format: typeof FORMAT;
  version: number;
  pages: Record<string, Contracts>;
}

/** A whole tool that was added or removed has an empty `path`. A side on which the value is absent is left out. */
export interface Change {
  tool: string;
  path: string;
  before?: unknown;
  after?: unknown;
}

const CONTRACTS = { type: 'object', additionalProperties: { type: 'object' } } as const;
const FILE = new Validator({
  required: ['version', 'pages'],
  properties: { version: { type: 'integer', minimum: 1 }, pages: { type: 'object', additionalProperties: CONTRACTS } },
});

function assertSnapshot(data: unknown, path: string): asserts data is SnapshotFile {
  if (!isObject(data) || data.format !== FORMAT) {
    throw new Error(`${path} is not a snapshot: its "format" isn't "${FORMAT}". Choose another file.`);
  }
  if (Number(data.version) > VERSION) {
    throw new Error(
      `${path} is a snapshot of version ${data.version}, and this release reads ${VERSION}. Update webmcp-lab.`,
    );
  }
  const fault = isDeeperThan(data, MAX_DEPTH)
    ? { instanceLocation: '#', error: `It is over ${MAX_DEPTH} levels deep.` }
    : FILE.validate(data).errors.at(-1);
  if (fault)
    throw new Error(
      `The snapshot ${path} is damaged at ${fault.instanceLocation}: ${fault.error} Restore it, or delete it to start again.`,
    );
}

const own = (object: Record<string, unknown>, key: string) => (Object.hasOwn(object, key) ? object[key] : undefined);

/** A replacer for `JSON.stringify` that sorts keys, so that the file changes only when a contract does. */
const sortKeys = (_key: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const asSet = (list: unknown[]) => list.map((item) => JSON.stringify(item, sortKeys)).sort();

function* findDifferences(before: unknown, after: unknown, path: string[]): Generator<Omit<Change, 'tool'>> {
  if (Array.isArray(before) && Array.isArray(after) && UNORDERED.includes(path.at(-1) ?? '')) {
    if (!sameJson(asSet(before), asSet(after))) yield { path: path.join('.'), before, after };
  } else if (isObject(before) && isObject(after) && Array.isArray(before) === Array.isArray(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      yield* findDifferences(own(before, key), own(after, key), [...path, key]);
    }
  } else if (before !== after) yield { path: path.join('.'), before, after };
}

/**
 * Only the toolkit's tools say whether they are mutations, and older snapshots don't. So the field counts only if the
 * snapshot has it, and a tool that no longer says is no mutation.
 */
function comparable(before: unknown, after: unknown) {
  if (!isObject(before) || !isObject(after)) return after;
  const { mutation = false, ...contract } = after;
  return before.mutation === undefined ? contract : { ...contract, mutation };
}

export function compareContracts(before: Contracts, after: Contracts): Change[] {
  const tools = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
  return tools.flatMap((tool) => {
    const [old, now] = [own(before, tool), own(after, tool)];
    return [...findDifferences(old, comparable(old, now), [])].map((difference) => ({ tool, ...difference }));
  });
}

export function formatChange({ tool, path, before, after }: Change) {
  if (!path) return after ? `+ ${tool} is new` : `- ${tool} is gone`;
  const [old, now] = [JSON.stringify(before) ?? '', JSON.stringify(after) ?? ''];
  // Two long values may differ only near their ends, so both are shown from shortly before the first difference.
  let common = 0;
  while (common < old.length && old[common] === now[common]) common++;
  const start = Math.max(old.length, now.length) > VALUE_LENGTH ? Math.max(0, common - VALUE_LENGTH / 4) : 0;
  const end = start + VALUE_LENGTH;
  const excerpt = (text: string) => `${start > 0 ? '…' : ''}${text.slice(start, end)}${text.length > end ? '…' : ''}`;
  return [`~ ${tool}: ${path}`, old && `    - ${excerpt(old)}`, now && `    + ${excerpt(now)}`]
    .filter(Boolean)
    .join('\n');
}

/** A snapshot gets committed, so a token in a page's URL is replaced with a digest, which still tells pages apart. */
function withoutTokens(address: string) {
  const digest = (token: string) => `~${createHash('sha256').update(token).digest('hex').slice(0, 8)}`;
  const isToken = (name: string, value: string) =>
    /token|key|secret|auth|pass|code|sig|session/i.test(name) || looksLikeData(value);
  return address
    .replace(/(?<=\/)[\w-]+(?=$|[/?#])/g, (segment) => (redactPath(segment) === segment ? segment : digest(segment)))
    .replace(/(?<=[?#&])([^#&=]*)=([^#&]+)/g, (pair, name, value) =>
      isToken(name, value) ? `${name}=${digest(value)}` : pair,
    );
}

/** Reads the snapshot at `path`, if there is one, for a run over `urls`. */
export async function openSnapshot(path: string, urls: string[], isUpdating: boolean) {
  const existing = await findFile('--snapshot', path);
  // An empty file holds nothing that an update could destroy.
  const isNew = !existing || (isUpdating && existing.size === 0);
  const data = isNew ? { format: FORMAT, version: VERSION, pages: {} } : await readJson('--snapshot', path);
  assertSnapshot(data, path);
  const isSaving = isNew || isUpdating;
  if (isSaving) await requireWritable('--snapshot', 'the snapshot', path);

  const pages = new Map(Object.entries(data.pages));
  // An app's host and port differ from one machine to the next, so they are kept only to tell two apps apart.
  const hasOneOrigin = new Set(urls.map((url) => new URL(url).origin)).size === 1;
  function addressOf(url: string) {
    const { origin, pathname, search, hash } = new URL(url);
    return (hasOneOrigin ? '' : origin) + pathname + search + hash;
  }
  const keyOf = (url: string) => withoutTokens(addressOf(url));
  let lacksMutations = false;

  return {
    /** Compares a page's tools with the snapshot, and remembers them for `save`. */
    take(url: string, tools: (ListedTool & { mutation?: boolean })[]) {
      const contracts = Object.fromEntries(tools.map(({ name, ...contract }) => [name, contract]));
      // An older snapshot names a page by its address as it stands.
      const before = pages.get(keyOf(url)) ?? pages.get(addressOf(url)) ?? {};
      const changes = compareContracts(before, contracts);
      lacksMutations ||= tools.some(
        ({ name, mutation }) => mutation && isObject(before[name]) && !('mutation' in before[name]),
      );
      pages.delete(addressOf(url));
      pages.set(keyOf(url), contracts);
      return isNew ? [] : changes;
    },

    /** Saves the snapshot if it is new or being updated. Resolves to a line that says what was done. */
    async conclude(isComplete: boolean) {
      if (!isComplete) return `A page that wasn't checked can't be compared or saved, so ${path} was left as it was.`;
      const visited = new Set(urls.map(keyOf));
      const others = [...pages.keys()].filter((key) => !visited.has(key)).map((key) => key.replace(/=[^#&]+/g, '=…'));
      const rest = others.length > 0 ? ` It also has pages that this run didn't visit: ${others.join(', ')}` : '';
      const gap = lacksMutations ? " It doesn't say which tools are mutations: add that with --update-snapshot." : '';
      if (!isSaving) return `The contracts were compared with ${path}.${gap}${rest}`;
      const sorted = JSON.parse(JSON.stringify(Object.fromEntries(pages), sortKeys));
      await writeFile(path, `${JSON.stringify({ format: FORMAT, version: VERSION, pages: sorted }, null, 2)}\n`);
      return `The contracts were saved in ${path}.${rest}`;
    },
  };
}
