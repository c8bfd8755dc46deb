// Finds what works, but makes an agent's job harder.

import { whyModelsRefuse } from '../../toolkit/core/schema/refusals.js';
import { TEXT_LIMIT } from '../meter/describe.js';
import { WHOLE_PAGE } from '../meter/problem-text.js';
import { ADVICE, BUDGETS, MOST_TOOLS } from './advice-text.ts';
import type { CatalogEntry } from './catalog.ts';
import { createRemarkList } from './remarks.ts';
import { findSchemaFault, listChoices, listParameters, listUndeclared } from './schemas.ts';
import { soundsGrave, soundsLikeReader } from './tool-names.ts';
import type { FormReview, ListedTool } from './types.ts';

/** A kind of advice, the details for its message, and how many times it applies. */
type Hit = [kind: keyof typeof ADVICE, reason: string, count?: number];

/** The names that the strictest MCP clients and model APIs accept. */
const PORTABLE_NAME = /^[\w-]{1,64}$/;
/** One change is usual, as when data arrives after the first render. More of them follow the app's state. */
const CHANGES_ALLOWED = 1;
const NAMES_SHOWN = 5;

const lengthOf = (text: unknown) => [...`${text}`].length;

function listNames(names: string[]) {
  const shown = names
    .slice(0, NAMES_SHOWN)
    .map((name) => `"${name}"`)
    .join(', ');
  return names.length > NAMES_SHOWN ? `${shown} and ${names.length - NAMES_SHOWN} more` : shown;
}

function* reviewContract({ name, contract, consent }: CatalogEntry, form?: FormReview): Generator<Hit> {
  const { description, inputSchema, annotations } = contract;
  if (!PORTABLE_NAME.test(name)) yield ['unportable-name', ''];
  if (name.length > BUDGETS.name) yield ['long-name', `${name.length}`];
  if (lengthOf(description) > BUDGETS.description) yield ['long-description', `${lengthOf(description)}`];
  // A form can't carry the hint.
  if (!form && soundsLikeReader(name) && annotations?.readOnlyHint === undefined) yield ['missing-read-only-hint', ''];
  // With a hint, the author has said whether the agent should ask. A form says so with `toolautosubmit`.
  const hasHint = (annotations?.consequentialHint ?? annotations?.destructiveHint) !== undefined;
  const isSettled = form || consent?.asks || hasHint || annotations?.readOnlyHint === true;
  if (!isSettled && soundsGrave(name)) yield ['ungated-action', ''];

  const parameters = listParameters(inputSchema);
  const faulty = [
    // A form's own review names its unlabelled controls.
    ['undescribed-parameter', form ? [] : parameters.filter(({ description }) => !description)],
    ['long-parameter-name', parameters.filter(({ name }) => lengthOf(name) > BUDGETS.name)],
    [
      'long-parameter-description',
      parameters.filter(({ description = '' }) => lengthOf(description) > BUDGETS.parameterDescription),
    ],
  ] as const;
  for (const [kind, found] of faulty) {
    if (found.length > 0) yield [kind, listNames(found.map(({ path }) => path)), found.length];
  }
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
    const undeclared = listUndeclared(contract[field]);
    if (undeclared.length > 0)
      yield ['undeclared-property', `${field} requires ${listNames(undeclared)}`, undeclared.length];
    const refusals = field === 'inputSchema' ? whyModelsRefuse(contract[field]) : [];
    if (refusals.length > 0) yield ['unportable-schema', refusals.join(' '), refusals.length];
  }
}

function* reviewChanges({ visits }: CatalogEntry): Generator<Hit> {
  const aspects: [Hit[0], (contract: ListedTool) => unknown][] = [
    [
      'changing-description',
      ({ description, inputSchema }) =>
        JSON.stringify([description, listParameters(inputSchema).flatMap((parameter) => parameter.description ?? [])]),
    ],
    ['changing-enum', ({ inputSchema }) => listChoices(inputSchema)],
  ];
  for (const [kind, read] of aspects) {
    const countChanges = (versions: ListedTool[]) =>
      versions.map(read).filter((value, index, values) => index > 0 && value !== values[index - 1]).length;
    const changes = visits.reduce((most, versions) => Math.max(most, countChanges(versions)), 0);
    if (changes > CHANGES_ALLOWED) yield [kind, '', changes];
  }
}

function* reviewControls(form?: FormReview): Generator<Hit> {
  const faulty = [
    ['unnamed-control', form?.unnamed],
    ['unlabelled-control', form?.unlabelled],
    ['unreachable-control', form?.unreachable],
    ['outdated-schema', form?.outdated],
  ] as const;
  for (const [kind, names = []] of faulty) if (names.length > 0) yield [kind, listNames(names), names.length];
}

export function createAdviser(locateTool: (tool: string) => Promise<string>) {
  const findings = createRemarkList(ADVICE);
  const longResults = new Map<string, { count: number; longest: number }>();
  const forms = new Map<string, FormReview>();

  function* reviewResults({ name }: CatalogEntry): Generator<Hit> {
    const { count, longest = 0 } = longResults.get(name) ?? {};
    // The log keeps only the start of a very long result.
    if (count) yield ['long-result', longest > TEXT_LIMIT ? `over ${TEXT_LIMIT}` : `${longest}`, count];
  }

  return {
    /** Adds something that the page noticed. */
    add: findings.add,
    retract: findings.retract,

    noteForm: (review: FormReview) => forms.set(review.tool, review),

    noteResult(tool: string, output: string) {
      if (output.length <= BUDGETS.result) return;
      const { count = 0, longest = 0 } = longResults.get(tool) ?? {};
      longResults.set(tool, { count: count + 1, longest: Math.max(longest, output.length) });
    },

    async all(entries: CatalogEntry[], mostAtOnce: number) {
      const advice = await findings.all();
      if (mostAtOnce > MOST_TOOLS) {
        const kind = 'too-many-tools';
        const place = await locateTool(entries[MOST_TOOLS]?.name ?? '');
        advice.push({ kind, tool: WHOLE_PAGE, count: 1, place, ...ADVICE[kind](`${mostAtOnce}`) });
      }
      for (const entry of entries) {
        const tool = entry.name;
        const form = forms.get(tool);
        const hits = [
          ...reviewContract(entry, form),
          ...reviewControls(form),
          ...reviewChanges(entry),
          ...reviewResults(entry),
          ...reviewSchemas(entry),
        ];
        for (const [kind, reason, count = 1] of hits) {
          advice.push({ kind, tool, count, place: await locateTool(tool), ...ADVICE[kind](reason) });
        }
      }
      return advice;
    },
  };
}
