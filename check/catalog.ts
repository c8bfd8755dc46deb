// The contracts under which each tool has been offered. Advice and snapshots are made from them.
import type { ListedTool } from './types.ts';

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
}

export function createCatalog() {
  const tools = new Map<string, Version[]>();

  return {
    register(source: number, name: string, registration: number, json: string) {
      const versions = tools.get(name) ?? [];
      tools.set(name, versions);
      const last = versions.at(-1);
      if (last?.json === json && last.source === source) last.accepted++;
      else versions.push({ json, source, firstRegistration: registration, accepted: 1 });
      if (versions.length > VERSIONS_KEPT) versions.shift();
    },

    refuse(source: number, name: string, registration: number) {
      const version = tools
        .get(name)
        ?.findLast((version) => version.source === source && version.firstRegistration <= registration);
      if (version) version.accepted--;
    },

    /** Forgets how the contracts have changed, and keeps the latest of each. */
    forgetChanges() {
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
        return latest ? [{ name, contract: JSON.parse(latest.json), visits: [...visits.values()] }] : [];
      }),
  };
}
