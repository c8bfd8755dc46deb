// What is known of each tool that a page has offered. Advice and snapshots are made from it.
import { fromText } from '../meter/describe.js';
import { BUDGETS } from './advice-text.ts';
import type { Consent, FormReview, Note } from './page/messages.ts';
import type { ListedTool } from './types.ts';

/** How many changes of one tool's contract are kept. Older ones are dropped. */
const VERSIONS_KEPT = 2000;

/** A contract, and the registrations in a row that had it. */
export interface Version {
  contract: ListedTool;
  json: string;
  /** Tells documents apart, since each numbers its registrations from 1. */
  source: number;
  firstRegistration: number;
  /** How many of the registrations the browser didn't refuse. */
  accepted: number;
}

export interface Facts {
  /** Oldest first. */
  versions: Version[];
  /** The lengths of the results that were over Chrome's budget. */
  longResults: number[];
  isForm?: boolean;
  consent?: Consent;
  review?: FormReview;
  /** Gives the `file:line:column` of its registration. Source maps are fetched only when it is called. */
  locate(): Promise<string>;
}

/** A tool that the browser has accepted, with its latest contract. */
export type CatalogEntry = Facts & { name: string; contract: ListedTool };

const isAccepted = ({ accepted }: Version) => accepted > 0;

export function createCatalog() {
  const tools = new Map<string, Facts>();
  /** For each document, the tools on offer there, each with the registration that holds its name. */
  const onOffer = new Map<number, Map<string, number>>();
  let mostAtOnce = 0;

  function factsOf(tool: string) {
    const facts = tools.get(tool) ?? { versions: [], longResults: [], locate: async () => 'unknown' };
    tools.set(tool, facts);
    return facts;
  }

  function addVersion({ versions }: Facts, source: number, registration: number, json: string) {
    const last = versions.at(-1);
    if (last?.json === json && last.source === source) last.accepted++;
    else versions.push({ contract: fromText(json), json, source, firstRegistration: registration, accepted: 1 });
    if (versions.length > VERSIONS_KEPT) versions.shift();
  }

  function take(source: number, note: Note) {
    if (!('tool' in note) || note.tool === undefined) return;
    const facts = factsOf(note.tool);
    const offered = onOffer.get(source) ?? new Map<string, number>();
    onOffer.set(source, offered);

    if (note.type === 'consent') facts.consent = note;
    if (note.type === 'form') facts.review = note;
    if (note.type === 'result' && note.output.length > BUDGETS.result) facts.longResults.push(note.output.length);
    if (note.type === 'register') {
      facts.isForm ||= note.form;
      addVersion(facts, source, note.registration, note.contract);
      if (!offered.has(note.tool)) offered.set(note.tool, note.registration);
      mostAtOnce = Math.max(mostAtOnce, offered.size);
    }
    if ((note.type === 'abort' || note.type === 'rejection') && offered.get(note.tool) === note.registration) {
      offered.delete(note.tool);
    }
    if (note.type === 'rejection' && note.refused) {
      const refused = facts.versions.findLast(
        (version) => version.source === source && version.firstRegistration <= note.registration,
      );
      if (refused) refused.accepted--;
    }
  }

  return {
    take,
    factsOf,
    /** The most tools that one document has offered at a time. */
    mostAtOnce: () => mostAtOnce,

    /** Forgets the results and how the contracts have changed, and keeps the latest of each. */
    reset() {
      mostAtOnce = [...onOffer.values()].at(-1)?.size ?? 0;
      for (const facts of tools.values()) {
        Object.assign(facts, { versions: facts.versions.filter(isAccepted).slice(-1), longResults: [] });
      }
    },

    /** Every tool that the browser has accepted, withdrawn ones included. */
    entries: (): CatalogEntry[] =>
      [...tools].flatMap(([name, facts]) => {
        // A contract that has no JSON form, as with a circular schema, is logged as `[object Object]`.
        const versions = facts.versions.filter((version) => isAccepted(version) && version.json.startsWith('{'));
        const contract = versions.at(-1)?.contract;
        return contract ? { ...facts, name, contract, versions } : [];
      }),
  };
}
