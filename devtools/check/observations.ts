// Builds the counts, problems and advice from the notes that a page sends.
// They stay available after the page has closed.

import { fromText } from '../meter/describe.js';
import { isProblemKind, PROBLEMS } from '../meter/problem-text.js';
import { createAdviser } from './advice.ts';
import { createCatalog } from './catalog.ts';
import { createNumbering, createRecording } from './recording.ts';
import { createRemarkList } from './remarks.ts';
import { createStackLocator } from './source-maps.ts';
import type { ContextNote, Note, SnapshotTool, WatchablePage, WatchOptions } from './types.ts';

/** One metered `modelContext`. */
interface Source extends ContextNote {
  /**
   * For each stack's id, a function that gives its `file:line:column`. Source maps are fetched only when it is called.
   */
  locators: Map<number, () => Promise<string>>;
  locateStack: ReturnType<typeof createStackLocator>;
}

export interface Listeners extends Pick<WatchOptions, 'onProblem'> {
  /** Called on each click or edit in the page, and on each hot reload. */
  onUse?(): void;
}

const unknownLocation = async () => 'unknown';

export type Observations = ReturnType<typeof createObservations>;

export function createObservations(request: WatchablePage['request'], { onProblem, onUse }: Listeners) {
  const sources = new Map<number, Source>();
  const numbering = createNumbering();
  const catalog = createCatalog();
  const toolLocators = new Map<string, () => Promise<string>>();
  const locateTool = (tool: string) => (toolLocators.get(tool) ?? unknownLocation)();
  const forms = new Set<string>();
  const debuggingTools = new Set<string>();
  const registrationsByOrigin = new Map<string, number>();
  let hasUsedShim = false;

  const beginRun = () => ({
    page: createRecording(),
    // Frames have a recording of their own, so that they change neither the counts nor a saved run.
    frames: createRecording(),
    problems: createRemarkList(PROBLEMS, onProblem),
    adviser: createAdviser(locateTool),
  });
  let run = beginRun();

  function addSource(id: number, note: ContextNote) {
    // A reload may serve new code at the same URL, so each source fetches its source maps anew.
    sources.set(id, { ...note, locators: new Map(), locateStack: createStackLocator(request) });
    if (!note.isFrame) numbering.nextContext();
    hasUsedShim ||= note.isShim;
  }

  function take(id: number, note: Note) {
    if (note.type === 'context') return addSource(id, note);
    if (note.type === 'action') {
      if (/^(Click|Edit) /.test(note.action)) onUse?.();
      return run.page.append(note);
    }
    if (note.type === 'consent') return catalog.noteConsent(note);
    const source = sources.get(id);
    if (!source) return;
    const locatorOf = (stack: number) => source.locators.get(stack) ?? unknownLocation;

    switch (note.type) {
      case 'stack': {
        let location: Promise<string> | undefined;
        return source.locators.set(note.id, () => (location ??= source.locateStack(note.text)));
      }
      case 'hot-reload':
        source.locateStack = createStackLocator(request);
        return onUse?.();
      case 'retraction':
        return (isProblemKind(note.kind) ? run.problems : run.adviser).retract(note.kind, note.tool);
      case 'site':
        return toolLocators.set(note.tool, locatorOf(note.stack));
      case 'form':
        return run.adviser.noteForm(note);
      case 'finding': {
        const { kind, tool, reason, stack } = note;
        if (isProblemKind(kind)) return run.problems.add(kind, tool, reason, locatorOf(stack)());
        return run.adviser.add(kind, tool, reason, locatorOf(stack)());
      }
      case 'register':
        if (fromText(note.contract).annotations?.debugging === true) debuggingTools.add(note.tool);
        else {
          debuggingTools.delete(note.tool);
          registrationsByOrigin.set(source.origin, (registrationsByOrigin.get(source.origin) ?? 0) + 1);
        }
        catalog.register(id, note.tool, note.registration, note.contract);
        if (note.form) forms.add(note.tool);
        break;
      case 'abort':
        catalog.withdraw(id, note.tool, note.registration);
        break;
      case 'rejection':
        if (note.refused) catalog.refuse(id, note.tool, note.registration);
        break;
      case 'result':
        run.adviser.noteResult(note.tool, note.output);
    }
    if (source.isFrame) run.frames.append(note);
    else run.page.append(numbering.renumber(note));
  }

  return {
    take,
    counts: () => run.page.counts(),
    /** If the page and a frame use one name, the page's tool is meant, as in a call. */
    history() {
      const own = run.page.history();
      return { ...own, ...run.frames.history(), ...own };
    },
    problems: () => run.problems.all(),
    advice: () => run.adviser.all(catalog.entries(), catalog.mostAtOnce()),
    /** Every tool that the browser has accepted. One of the toolkit's also says whether it is a mutation. */
    contracts: (): SnapshotTool[] =>
      catalog.entries().map(({ contract, consent: { mutation } = {} }) => ({
        ...contract,
        ...(mutation !== undefined && { mutation }),
      })),
    locateTool,
    isForm: (tool: string) => forms.has(tool),
    serialize: (title: string, recordValues: boolean) => run.page.serialize(title, recordValues),
    /** A framework marks its own tools as `debugging`. They don't show that the app has any. */
    isOfApp: (tool: string) => !debuggingTools.has(tool),
    /** How many registrations of the app's tools there have been at this origin. */
    registrationsAt: (origin: string) => registrationsByOrigin.get(origin) ?? 0,
    hasUsedShim: () => hasUsedShim,
    reset() {
      run = beginRun();
      catalog.forgetChanges();
    },
  };
}
