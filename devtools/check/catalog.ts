// The contracts under which each tool has been offered. Advice and snapshots are made from them.
import type { Consent, ListedTool } from './types.ts';

/** Enough to tell that a contract keeps changing. Older versions are dropped. */
const VERSIONS_KEPT = 50;

/** A contract, and the registrations in a row that had it. */
interface Version {
  json: string;
  /** Tells documents apart, since each numbers its registrations from 1. */
  source: number;
  firstRegistration: number;
  /** How many of the registrations the browser didn't refuse. */
  accepted: number;
}

export interface CatalogEntry {
  name: string;
  /** Its latest contract. */
  contract: ListedTool;
  /** For each document that offered it, the contracts that it had there, oldest first. */
  visits: ListedTool[][];
  consent: Consent | undefined;
}

export function createCatalog() {
  const tools = new Map<string, Version[]>();
  const consents = new Map<string, Consent>();
  /** For each document, the registrations that are neither aborted nor refused, by the name of their tool. */
  const live = new Map<number, Map<string, Set<number>>>();
  let mostAtOnce = 0;

  function withdraw(source: number, name: string, registration: number) {
    const registrations = live.get(source)?.get(name);
    registrations?.delete(registration);
    if (registrations?.size === 0) live.get(source)?.delete(name);
  }

  return {
    register(source: number, name: string, registration: number, json: string) {
      const versions = tools.get(name) ?? [];
      tools.set(name, versions);
      const last = versions.at(-1);
      if (last?.json === json && last.source === source) last.accepted++;
      else versions.push({ json, source, firstRegistration: registration, accepted: 1 });
      if (versions.length > VERSIONS_KEPT) versions.shift();

      const offered = live.get(source) ?? new Map<string, Set<number>>();
      live.set(source, offered.set(name, (offered.get(name) ?? new Set<number>()).add(registration)));
      mostAtOnce = Math.max(mostAtOnce, offered.size);
    },

    withdraw,
    noteConsent: (consent: Consent) => void consents.set(consent.tool, consent),
    /** The most tools that one document has offered at a time. */
    mostAtOnce: () => mostAtOnce,

    refuse(source: number, name: string, registration: number) {
      const version = tools
        .get(name)
        ?.findLast((version) => version.source === source && version.firstRegistration <= registration);
      if (version) version.accepted--;
      withdraw(source, name, registration);
    },

    /** Forgets how the contracts have changed, and keeps the latest of each. */
    forgetChanges() {
      mostAtOnce = [...live.values()].at(-1)?.size ?? 0;
      for (const [name, versions] of tools) tools.set(name, versions.filter(({ accepted }) => accepted > 0).slice(-1));
    },

    /** Every tool that the browser has accepted, withdrawn ones included. */
    entries: (): CatalogEntry[] =>
      [...tools].flatMap(([name, all]) => {
        // A contract that has no JSON form, as with a circular schema, is logged as `[object Object]`.
        const accepted = all.filter(({ accepted, json }) => accepted > 0 && json.startsWith('{'));
        const visits = new Map<number, ListedTool[]>();
        for (const { source, json } of accepted) visits.set(source, [...(visits.get(source) ?? []), JSON.parse(json)]);
        const latest = accepted.at(-1);
        if (!latest) return [];
        return { name, contract: JSON.parse(latest.json), visits: [...visits.values()], consent: consents.get(name) };
      }),
  };
}
