// Builds the counts, problems and advice from the notes that a page sends.
// They stay available after the page has closed.

import { isProblemKind } from '../meter/problem-text.js';
import { adviseOn } from './advice.ts';
import { createCatalog } from './catalog.ts';
import { createFindingList } from './findings.ts';
import type { ContextNote, Note } from './page/messages.ts';
import { createNumbering, createRecording } from './recording.ts';
import { openSources } from './source-maps.ts';
import type { Advice, Problem, Remark, WatchablePage, WatchOptions } from './types.ts';

/** One metered `modelContext`. */
interface Source extends ContextNote {
  /** For each stack's id, a function that gives its `file:line:column`. */
  locators: (() => Promise<string>)[];
}

export interface Listeners extends Pick<WatchOptions, 'onProblem'> {
  /** Called on each click or edit in the page, and on each hot reload. */
  onUse?(): void;
}

export type Observations = ReturnType<typeof createObservations>;

const isProblem = (remark: Remark): remark is Problem => isProblemKind(remark.kind);

export function createObservations(request: WatchablePage['request'], { onProblem, onUse }: Listeners) {
  const sources = new Map<number, Source>();
  const numbering = createNumbering();
  const catalog = createCatalog();
  const registrationsByOrigin = new Map<string, number>();
  let sourceMaps = openSources(request);

  const beginRun = () => ({
    page: createRecording(),
    // Frames have a recording of their own, so that they change neither the counts nor a saved run.
    frames: createRecording(),
    findings: createFindingList((remark) => isProblem(remark) && onProblem?.(remark)),
  });
  let run = beginRun();

  /** A framework marks its own tools as `debugging`. They don't show that the app has any. */
  const isOfApp = (tool: string) => catalog.factsOf(tool).versions.at(-1)?.contract.annotations?.debugging !== true;

  function take(id: number, note: Note) {
    catalog.take(id, note);
    // A reload may serve new code at the same URL.
    if (note.type === 'context' || note.type === 'hot-reload') sourceMaps = openSources(request);
    if (note.type === 'context') {
      sources.set(id, { ...note, locators: [] });
      if (!note.isFrame) numbering.nextContext();
      return;
    }
    if (note.type === 'action') {
      if (/^(Click|Edit) /.test(note.action)) onUse?.();
      return run.page.append(note);
    }
    const source = sources.get(id);
    if (!source || note.type === 'consent' || note.type === 'form') return;
    const locatorOf = (stack: number) => source.locators[stack] ?? (async () => 'unknown');

    switch (note.type) {
      case 'stack': {
        const { locateStack } = sourceMaps;
        let location: Promise<string> | undefined;
        return source.locators.push(() => (location ??= locateStack(note.text)));
      }
      case 'hot-reload':
        return onUse?.();
      case 'retraction':
        return run.findings.retract(note);
      case 'site':
        catalog.factsOf(note.tool).locate = locatorOf(note.stack);
        return;
      case 'finding':
        return run.findings.add(note, locatorOf(note.stack)());
    }
    if (note.type === 'register' && isOfApp(note.tool)) {
      registrationsByOrigin.set(source.origin, (registrationsByOrigin.get(source.origin) ?? 0) + 1);
    }
    if (source.isFrame) run.frames.append(note);
    else run.page.append(numbering.renumber(note));
  }

  return {
    take,
    catalog,
    isOfApp,
    locate: (position: Parameters<typeof sourceMaps.locate>[0]) => sourceMaps.locate(position),
    counts: () => run.page.counts(),
    /** If the page and a frame use one name, the page's tool is meant, as in a call. */
    history() {
      const own = run.page.history();
      return { ...own, ...run.frames.history(), ...own };
    },
    problems: async () => (await run.findings.all()).filter(isProblem),
    advice: async () => [
      ...(await run.findings.all()).filter((remark): remark is Advice => !isProblem(remark)),
      ...(await adviseOn(catalog.entries(), catalog.mostAtOnce())),
    ],
    /** Every tool that the browser has accepted. One of the toolkit's also says whether it is a mutation. */
    contracts: () =>
      catalog.entries().map(({ contract, consent: { mutation } = {} }) => ({
        ...contract,
        ...(mutation !== undefined && { mutation }),
      })),
    serialize: (title: string, recordValues: boolean) => run.page.serialize(title, recordValues),
    /** How many registrations of the app's tools there have been at this origin. */
    registrationsAt: (origin: string) => registrationsByOrigin.get(origin) ?? 0,
    hasUsedShim: () => [...sources.values()].some(({ isShim }) => isShim),
    reset() {
      run = beginRun();
      catalog.reset();
    },
  };
}
