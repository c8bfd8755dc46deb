// Reads the page's closures through the DevTools protocol.
// A scan goes on for as long as the page asks for more of them.
import { setTimeout as delay } from 'node:timers/promises';
import { createLiteralFinder, type Script } from './literals.ts';
import { HANDLE, PAUSE } from './names.js';
import { summarize } from './summary.ts';
import type { Location, Objection, Offer, Opened, Summary } from './types.ts';
import { remember } from './values.js';
import { stale, unjudged, type Verdict } from './verdicts.ts';

/** The parts of Playwright's CDP session, and of the protocol, that are used. */
export interface Session {
  // biome-ignore lint/suspicious/noExplicitAny: each method and event has a type of its own
  send(method: string, params?: object): Promise<any>;
  // biome-ignore lint/suspicious/noExplicitAny: as above
  on(event: string, listener: (payload: any) => void): unknown;
}
interface Remote {
  objectId?: string;
  value?: unknown;
  unserializableValue?: string;
  description?: string;
}

export interface ReadOptions {
  /** Finds a position in the developer's source. Both numbers start at 1. */
  locate(position: {
    url: string;
    line: number;
    column: number;
    sourceMapUrl?: string;
  }): Promise<{ place: string; isLibrary: boolean; isMapped: boolean }>;
  /** Shows captured text in a verdict, and not only its length. A secret is never shown. */
  recordValues: boolean;
}

export type Judgement = Offer & { verdict: Verdict };

const PAUSE_SCRIPT = 'webmcp-lab-pause';
/** A navigation is held up for no longer than this. */
const PAUSE_LIMIT_MS = 10_000;
const PASSES_LIMIT = 60;
/** Functions are opened this many at a time, so that V8 can drop its copies of large scopes in between. */
const BATCH = 200;
const objectGroup = 'webmcp-lab';

const asArgument = ({ objectId, value, unserializableValue }: Remote = {}) =>
  objectId ? { objectId } : { value, unserializableValue };

/** `onLeave` is awaited while the page is held at the start of a navigation. Returns the function that scans. */
export async function attach(session: Session, { locate, recordValues }: ReadOptions, onLeave: () => Promise<unknown>) {
  const scripts = new Map<string, Script>();
  const summaries = new Map<string, Summary | undefined>();
  const literals = createLiteralFinder(
    scripts,
    async (scriptId) => (await session.send('Debugger.getScriptSource', { scriptId })).scriptSource,
  );

  session.on('Debugger.scriptParsed', (script: Script) => {
    if (script.url) scripts.set(script.scriptId, script);
    else scripts.delete(script.scriptId);
  });
  session.on('Debugger.paused', async ({ callFrames }) => {
    // Any other pause comes from a person with DevTools open, so we don't resume it.
    if (scripts.get(callFrames[0]?.location.scriptId)?.url !== PAUSE_SCRIPT) return;
    await Promise.race([onLeave(), delay(PAUSE_LIMIT_MS, undefined, { ref: false })]);
    await session.send('Debugger.resume').catch(() => {});
  });
  await session.send('Debugger.enable');
  // The app's own `debugger` statements must not stop it.
  await session.send('Debugger.setBlackboxPatterns', { patterns: [`^(?!${PAUSE_SCRIPT}$)`], skipAnonymous: true });
  await session.send('Page.enable');
  const source = `Object.defineProperty(window, '${PAUSE}', { value() { debugger; } });\n//# sourceURL=${PAUSE_SCRIPT}`;
  await session.send('Page.addScriptToEvaluateOnNewDocument', { source });

  async function run(method: string, params: object): Promise<Remote> {
    const { result, exceptionDetails } = await session.send(method, { objectGroup, silent: true, ...params });
    if (exceptionDetails) throw new Error(`Reading closures failed. ${result.description}`);
    return result;
  }

  function invoke({ objectId }: Remote, method: string, args: object[] = []) {
    const functionDeclaration = `function (...args) { return this.${method}(...args); }`;
    return run('Runtime.callFunctionOn', { objectId, functionDeclaration, arguments: args });
  }

  /** Lists an object's own and internal properties. V8 runs no getter for this. */
  async function propertiesOf({ objectId }: Remote): Promise<Record<string, Remote | undefined>> {
    const request = { objectId, ownProperties: true };
    const { result, internalProperties = [] } = await session.send('Runtime.getProperties', request);
    return Object.fromEntries([...result, ...internalProperties].map(({ name, value }) => [name, value]));
  }

  /** Reads where a function is, and what it holds: its scopes, or the three parts of a bound function. */
  async function open(fn: Remote) {
    const properties = await propertiesOf(fn);
    const parts = ['[[Scopes]]', '[[TargetFunction]]', '[[BoundThis]]', '[[BoundArgs]]'].map((key) => properties[key]);
    return { location: properties['[[FunctionLocation]]']?.value as Location | undefined, parts };
  }

  function findInSource(location?: Location) {
    if (!location) return undefined;
    const { url, sourceMapURL } = scripts.get(location.scriptId) ?? {};
    const [line, column] = [location.lineNumber + 1, location.columnNumber + 1];
    return url ? locate({ url, line, column, sourceMapUrl: sourceMapURL }) : undefined;
  }

  /** Opens functions for the page until it has all that it needs, and says whether it got that far. */
  async function openWanted(scan: Remote) {
    const { sample, isProduction } = await propertiesOf(scan);
    const scriptOfReact = sample?.objectId && (await open(sample)).location?.scriptId;

    async function authorOf(location?: Location): Promise<Opened['author']> {
      // This spares downloading the source maps of a dev server's dependencies, which are large.
      if (location && scripts.get(location.scriptId)?.url.includes('/node_modules/')) return 'library';
      const found = await findInSource(location);
      if (found?.isLibrary) return 'library';
      const mayBeBundled = isProduction?.value || location?.scriptId === scriptOfReact;
      return found && (found.isMapped || !mayBeBundled) ? 'app' : 'unknown';
    }

    async function toArguments(fn: Remote) {
      const { location, parts } = await open(fn);
      const summary = remember(summaries, fn.description ?? '', summarize);
      return [fn, { value: { author: await authorOf(location), location, summary } }, ...parts].map(asArgument);
    }

    for (let pass = 0; pass < PASSES_LIMIT; pass++) {
      const listed = Object.entries(await propertiesOf(await invoke(scan, 'pass')));
      const wanted = listed.flatMap(([key, fn]) => (/^\d+$/.test(key) && fn) || []);
      if (wanted.length === 0) return true;
      while (wanted.length > 0) {
        await invoke(scan, 'add', (await Promise.all(wanted.splice(0, BATCH).map(toArguments))).flat());
      }
    }
    return false;
  }

  /** The first objection that holds decides. Without one, the tool is fresh. */
  async function conclude({ tool, component = '' }: Offer, objections: Objection[]): Promise<Verdict> {
    // The sure ones come first, since they spare parsing a script.
    const isUnsure = (objection: Objection) => Number('unlessLiteral' in objection);
    for (const objection of objections.toSorted((a, b) => isUnsure(a) - isUnsure(b))) {
      const { location, variable } = objection;
      const name = 'unlessLiteral' in objection && objection.unlessLiteral;
      if (location && name && (await literals.isLiteral(location, name))) continue;
      const place = (await findInSource(location))?.place;
      if (objection.reason === 'stale') return stale({ tool, component, place: place ?? 'unknown' }, objection);
      return unjudged(tool, objection.reason, variable, place);
    }
    return { tool, verdict: 'fresh' };
  }

  /** Resolves to nothing if `onlyIfChanged` is set, and the page is as it was at the last scan. */
  return async function scanPage(onlyIfChanged: boolean): Promise<Judgement[] | undefined> {
    try {
      const expression = `window.${HANDLE}?.beginScan(${Boolean(recordValues)}, ${onlyIfChanged})`;
      const scan = await run('Runtime.evaluate', { expression });
      if (!scan.objectId) return scan.value === false ? undefined : [];
      const unfinished: Objection[] = (await openWanted(scan)) ? [] : [{ reason: 'too-large' }];
      const cases: (Offer & { objections: Objection[] })[] = JSON.parse(`${(await invoke(scan, 'finish')).value}`);
      return await Promise.all(
        cases.map(async (each) => ({ ...each, verdict: await conclude(each, [...each.objections, ...unfinished]) })),
      );
    } finally {
      literals.dropTrees();
      await session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
    }
  };
}
