// Reads the page's closures through the DevTools protocol.
// A scan goes on for as long as the page asks for more of them.
import { setTimeout as delay } from 'node:timers/promises';
import { createLiteralFinder } from './literals.ts';
import { HANDLE, PAUSE } from './names.js';
import { summarize } from './summary.ts';
import type {
  Author,
  Conclusion,
  Judgement,
  JudgeOptions,
  Location,
  Opened,
  Outcome,
  Position,
  Summary,
} from './types.ts';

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

type Properties = Record<string, Remote | undefined>;

const PAUSE_SCRIPT = 'webmcp-lab-pause';
/** A navigation is held up for no longer than this. */
const PAUSE_LIMIT_MS = 10_000;
const PASSES_LIMIT = 60;
/** Functions are opened this many at a time, so that V8 can drop its copies of large scopes in between. */
const BATCH = 200;

const asArgument = ({ objectId, value, unserializableValue }: Remote = {}) =>
  objectId ? { objectId } : { value, unserializableValue };

/** The position at the end of `text`, which begins at the given one. */
function advance({ line, column, ...script }: Position, text: string): Position {
  const lines = text.split('\n');
  const last = lines.at(-1)?.length ?? 0;
  return { ...script, line: line + lines.length - 1, column: lines.length > 1 ? last + 1 : column + last };
}

/** `onLeave` is awaited while the page is held at the start of a navigation. */
export async function attach(
  session: Session,
  { locate, recordValues }: JudgeOptions,
  onLeave: () => Promise<unknown>,
) {
  const scripts = new Map<string, { url: string; hash: string; sourceMapUrl?: string }>();
  const summaries = new Map<string, Summary | undefined>();
  let scans = 0;
  /** Whether a variable holds a literal, by the script, the function and the name. */
  const literals = new Map<string, Promise<boolean>>();
  const scriptReader = {
    read: async (scriptId: string) => (await session.send('Debugger.getScriptSource', { scriptId })).scriptSource,
    resolve(scriptId: string, specifier: string) {
      const base = scripts.get(scriptId)?.url;
      const href = URL.canParse(specifier, base) && new URL(specifier, base).href;
      return [...scripts].findLast(([, { url }]) => url === href)?.[0];
    },
  };

  session.on('Debugger.scriptParsed', ({ scriptId, url, hash, sourceMapURL }) => {
    if (url) scripts.set(scriptId, { url, hash, sourceMapUrl: sourceMapURL || undefined });
    else scripts.delete(scriptId);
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

  /** Lists an object's own and internal properties. V8 runs no getter for this. */
  async function propertiesOf({ objectId }: Remote): Promise<Properties> {
    const { result, internalProperties = [] } = await session.send('Runtime.getProperties', {
      objectId,
      ownProperties: true,
    });
    return Object.fromEntries([...result, ...internalProperties].map(({ name, value }) => [name, value]));
  }

  const locationOf = (properties: Properties) => properties['[[FunctionLocation]]']?.value as Location | undefined;

  function positionOf(location?: Location): Position | undefined {
    const script = location && scripts.get(location.scriptId);
    return script && { ...script, line: location.lineNumber + 1, column: location.columnNumber + 1 };
  }

  /** Resolves to the page's judgements, each with the `place` of the read that decided it. */
  return async function scan(): Promise<Judgement<Conclusion>[]> {
    const objectGroup = `webmcp-lab-${scans++}`;
    const functions: { location?: Location; source: string }[] = [];

    async function run(method: string, params: object): Promise<Remote> {
      const { result, exceptionDetails } = await session.send(method, { objectGroup, silent: true, ...params });
      if (exceptionDetails) throw new Error(`Reading closures failed. ${result.description}`);
      return result;
    }

    try {
      const remote = await run('Runtime.evaluate', {
        expression: `window.${HANDLE}?.beginScan(${Boolean(recordValues)})`,
      });
      if (!remote.objectId) return [];
      const invoke = (method: string, args: object[] = []) =>
        run('Runtime.callFunctionOn', {
          objectId: remote.objectId,
          functionDeclaration: `function (...args) { return this.${method}(...args); }`,
          arguments: args,
        });
      const { sample, isProduction } = await propertiesOf(remote);
      const scriptOfReact = sample?.objectId && locationOf(await propertiesOf(sample))?.scriptId;

      async function authorOf(location?: Location): Promise<Author> {
        const position = positionOf(location);
        if (!position) return 'unknown';
        // This spares downloading the source maps of a dev server's dependencies, which are large.
        if (position.url.includes('/node_modules/')) return 'library';
        const { isLibrary, isMapped } = await locate(position);
        if (isLibrary) return 'library';
        return !isMapped && (isProduction?.value || location?.scriptId === scriptOfReact) ? 'unknown' : 'app';
      }

      async function openAll(start: number, batch: Remote[]) {
        const sources = [...new Set(batch.map(({ description = '' }) => description))];
        for (const source of sources) if (!summaries.has(source)) summaries.set(source, summarize(source));
        const answers = await Promise.all(
          batch.map(async (fn) => {
            const properties = await propertiesOf(fn);
            const [location, source] = [locationOf(properties), fn.description ?? ''];
            const isBound = '[[TargetFunction]]' in properties;
            const opened: Opened = {
              id: functions.push({ location, source }) - 1,
              author: await authorOf(location),
              summary: sources.indexOf(source),
              isBound,
              location,
            };
            const parts = isBound ? ['[[TargetFunction]]', '[[BoundThis]]', '[[BoundArgs]]'] : ['[[Scopes]]'];
            return { opened, parts: parts.map((name) => asArgument(properties[name])) };
          }),
        );
        const values = [start, answers.map(({ opened }) => opened), sources.map((source) => summaries.get(source))];
        await invoke('add', [...values.map((value) => ({ value })), ...answers.flatMap(({ parts }) => parts)]);
      }

      async function locateRead(closure = -1, offset = 0) {
        const { location, source = '' } = functions[closure] ?? {};
        const position = positionOf(location);
        const before = source.slice(summaries.get(source)?.head, offset);
        return position && (await locate(advance(position, before))).place;
      }

      const findLiteral = createLiteralFinder(scriptReader);
      function isLiteral(location: Location, name: string) {
        const key = [scripts.get(location.scriptId)?.hash, ...Object.values(location), name].join();
        if (!literals.has(key)) literals.set(key, findLiteral(location, name));
        return literals.get(key);
      }

      let wanted: Remote[] = [];

      async function conclude(outcome: Outcome): Promise<Conclusion> {
        if (outcome.verdict === 'stale')
          return { ...outcome, place: await locateRead(outcome.closure, outcome.offset) };
        if (wanted.length > 0) return { verdict: 'unjudged', reason: 'too-large' };
        // The sure doubts come first, since they spare parsing a script.
        for (const doubt of outcome.doubts.toSorted((a, b) => Number(!!a.unlessLiteral) - Number(!!b.unlessLiteral))) {
          const { location } = functions[doubt.closure ?? -1] ?? {};
          if (location && doubt.unlessLiteral && (await isLiteral(location, doubt.unlessLiteral))) continue;
          return { verdict: 'unjudged', ...doubt, place: await locateRead(doubt.closure, doubt.offset) };
        }
        return { verdict: 'fresh' };
      }

      for (let pass = 0; pass < PASSES_LIMIT && (pass === 0 || wanted.length > 0); pass++) {
        const listed = Object.entries(await propertiesOf(await invoke('pass')));
        wanted = listed.flatMap(([key, fn]) => (/^\d+$/.test(key) && fn) || []);
        for (let start = 0; start < wanted.length; start += BATCH)
          await openAll(start, wanted.slice(start, start + BATCH));
      }
      const judgements: Judgement[] = JSON.parse(String((await invoke('judgements')).value));
      return await Promise.all(judgements.map(async (each) => ({ ...each, ...(await conclude(each)) })));
    } finally {
      await session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
    }
  };
}
