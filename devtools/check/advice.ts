// Finds what works, but makes an agent's job harder.

import { whyModelsRefuse } from '../../toolkit/core/schema/refusals.js';
import { TEXT_LIMIT } from '../meter/describe.js';
import { WHOLE_PAGE } from '../meter/problem-text.js';
import { ADVICE, BUDGETS, MOST_TOOLS } from './advice-text.ts';
import type { CatalogEntry } from './catalog.ts';
import { findSchemaFault, listChoices, listParameters, listUndeclared, type Parameter } from './schemas.ts';
import { soundsGrave, soundsLikeReader } from './tool-names.ts';
import type { Advice, ListedTool } from './types.ts';

/** A kind of advice, the details for its message, and how many times it applies. */
type Hit = [kind: keyof typeof ADVICE, reason?: string, count?: number];

/** The names that the strictest MCP clients and model APIs accept. */
const PORTABLE_NAME = /^[\w-]{1,64}$/;
/** One change is usual, as when data arrives after the first render. More of them follow the app's state. */
const CHANGES_ALLOWED = 1;
const NAMES_SHOWN = 5;

const lengthOf = (text: unknown) => [...`${text}`].length;

/** One hit for all the names that share a fault, if there are any. */
function naming(kind: Hit[0], names: string[] = [], start = ''): Hit[] {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `"${name}"`);
  const rest = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.length > 0 ? [[kind, start + shown.join(', ') + rest, names.length]] : [];
}

function* reviewContract({ name, contract, consent, review: form }: CatalogEntry): Generator<Hit> {
  const { description, inputSchema, annotations } = contract;
  if (!PORTABLE_NAME.test(name)) yield ['unportable-name'];
  if (name.length > BUDGETS.name) yield ['long-name', `${name.length}`];
  if (lengthOf(description) > BUDGETS.description) yield ['long-description', `${lengthOf(description)}`];
  // A form can't carry the hint.
  if (!form && soundsLikeReader(name) && annotations?.readOnlyHint === undefined) yield ['missing-read-only-hint'];
  // With a hint, the author has said whether the agent should ask. A form says so with `toolautosubmit`.
  const hasHint = (annotations?.consequentialHint ?? annotations?.destructiveHint) !== undefined;
  const isSettled = form || consent?.asks || hasHint || annotations?.readOnlyHint === true;
  if (!isSettled && soundsGrave(name)) yield ['ungated-action'];

  const parameters = listParameters(inputSchema);
  const pathsWhere = (isFaulty: (parameter: Parameter) => boolean) =>
    parameters.filter(isFaulty).map(({ path }) => path);
  const undescribed = pathsWhere(({ description }) => !description);
  const longNamed = pathsWhere(({ name }) => lengthOf(name) > BUDGETS.name);
  const wordy = pathsWhere(({ description = '' }) => lengthOf(description) > BUDGETS.parameterDescription);
  // A form's own review names its unlabelled controls.
  if (!form) yield* naming('undescribed-parameter', undescribed);
  yield* naming('long-parameter-name', longNamed);
  yield* naming('long-parameter-description', wordy);
  yield* naming('unnamed-control', form?.unnamed);
  yield* naming('unlabelled-control', form?.unlabelled);
  yield* naming('unreachable-control', form?.unreachable);
  yield* naming('outdated-schema', form?.outdated);
}

function* reviewSchemas({ contract, consent }: CatalogEntry): Generator<Hit> {
  // A portable form can hide a fault of the schema that the toolkit validates against.
  const written = { ...contract, inputSchema: consent?.inputSchema ?? contract.inputSchema };
  for (const field of ['inputSchema', 'outputSchema'] as const) {
    const fault = findSchemaFault(written[field], field);
    if (fault) {
      yield ['invalid-schema', `${field} is invalid: ${fault}`];
      continue;
    }
    yield* naming('undeclared-property', listUndeclared(contract[field]), `${field} requires `);
    const refusals = field === 'inputSchema' ? whyModelsRefuse(contract[field]) : [];
    if (refusals.length > 0) yield ['unportable-schema', refusals.join(' '), refusals.length];
  }
}

const listDescriptions = ({ description, inputSchema }: ListedTool) =>
  JSON.stringify([description, listParameters(inputSchema).flatMap((parameter) => parameter.description ?? [])]);

/** How often a part of the contract has changed, in the document where it did so most. */
function countChanges({ versions }: CatalogEntry, read: (contract: ListedTool) => string) {
  const documents = new Map<number, { value: string; changes: number }>();
  for (const { source, contract } of versions) {
    const value = read(contract);
    const before = documents.get(source) ?? { value, changes: 0 };
    documents.set(source, { value, changes: before.changes + Number(value !== before.value) });
  }
  return Math.max(0, ...[...documents.values()].map(({ changes }) => changes));
}

function* reviewHistory(entry: CatalogEntry): Generator<Hit> {
  const ofDescriptions = countChanges(entry, listDescriptions);
  if (ofDescriptions > CHANGES_ALLOWED) yield ['changing-description', '', ofDescriptions];
  const ofChoices = countChanges(entry, ({ inputSchema }) => listChoices(inputSchema));
  if (ofChoices > CHANGES_ALLOWED) yield ['changing-enum', '', ofChoices];
  const longest = entry.longResults.reduce((most, length) => Math.max(most, length), 0);
  // The log keeps only the start of a very long result.
  if (longest)
    yield ['long-result', longest > TEXT_LIMIT ? `over ${TEXT_LIMIT}` : `${longest}`, entry.longResults.length];
}

/** `mostAtOnce` is the most tools that the page has offered at a time. */
export async function adviseOn(entries: CatalogEntry[], mostAtOnce: number) {
  const advice: Advice[] = [];
  if (mostAtOnce > MOST_TOOLS) {
    const kind = 'too-many-tools';
    const place = (await entries[MOST_TOOLS]?.locate()) ?? 'unknown';
    advice.push({ kind, tool: WHOLE_PAGE, count: 1, place, ...ADVICE[kind](`${mostAtOnce}`) });
  }
  for (const entry of entries) {
    const hits = [...reviewContract(entry), ...reviewHistory(entry), ...reviewSchemas(entry)];
    for (const [kind, reason = '', count = 1] of hits) {
      advice.push({ kind, tool: entry.name, count, place: await entry.locate(), ...ADVICE[kind](reason) });
    }
  }
  return advice;
}
