// The part of `watchTools` that runs in the page, ahead of the app's own scripts. The build bundles it.
/** @import { Meter } from '../../meter/meter.js' */
/** @import { ListedTool, Note } from '../types.ts' */
import { installShim } from '../../webmcp-shim.js';
import { followActions } from './actions.js';
import { currentContext, followContext } from './contexts.js';
import { inspect } from './inspect.js';

/** @returns {Promise<ListedTool[]>} */
async function getTools() {
  const context = currentContext();
  if (context && !context.getTools) throw new Error("The page's modelContext has no getTools().");
  return (await context?.getTools()) ?? [];
}

/** @param {{ shim: boolean, binding: string, handle: string }} setup Names on `window`: Node's end, and ours. */
export function watch({ shim, binding, handle }) {
  if (window !== top) return;

  /** @type {Note[]} */
  const outbox = [];
  let delivered = Promise.resolve();
  /** @param {Note} note */
  function send(note) {
    if (outbox.push(note) > 1) return;
    delivered = Promise.resolve()
      .then(() => Reflect.get(window, binding)(JSON.stringify(outbox.splice(0))))
      .catch(() => {});
  }

  followActions((action) => send({ type: 'action', action, during: false }));

  /** @type {Meter | undefined} */
  let meter;
  /** @type {unknown} */
  let metered;
  if (shim) installShim();
  followContext((context) => {
    metered = context;
    send({ type: 'context' });
    // A polyfill that wraps the old context passes everything on to it, which mustn't count twice.
    meter = inspect(context, (note) => context === metered && send(note));
  });

  const remote = {
    async settle() {
      await meter?.settled();
      await delivered;
    },

    list: async () =>
      (await getTools()).map(({ name, title, description, inputSchema, annotations }) => ({
        name,
        ...(title && { title }),
        description,
        ...(inputSchema && { inputSchema }),
        ...(annotations && { annotations }),
      })),

    /** Resolves to nothing if there is no such tool. @param {string} name @param {string} json */
    async call(name, json) {
      const tool = (await getTools()).find((entry) => entry.name === name);
      if (!tool) return;
      // The browser takes an object, and older runtimes its JSON. This is both.
      const input = Object.setPrototypeOf(JSON.parse(json), { [Symbol.toPrimitive]: () => json });
      try {
        return { output: await currentContext().executeTool(tool, input) };
      } catch (error) {
        return { failure: `${error}` };
      }
    },
  };
  Object.defineProperty(window, handle, { value: remote });
}
