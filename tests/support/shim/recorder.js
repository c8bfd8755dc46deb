// Runs in the page: what a probe uses to act on `document.modelContext` and to write down what it saw.

export const EVENT_TYPES = ['toolchange', 'toolactivated', 'toolcancel'];

const SENTINEL = 'zz_sentinel';
/** A probe may note something at every call, and then the trace never stops growing. */
const MAX_ROUNDS = 20;

export const tool = (name, members) => ({ name, description: 'A tool', execute: () => 'done', ...members });

/** From Chrome 160 on, only a listed `Tool` can be called. This holds the latest one of each name. */
const listedTools = new Map();

/** What `getTools()` would list for this name, without waiting for it. */
export const entry = (name, members) =>
  (!members && listedTools.get(name)) || { name, description: 'A tool', origin, window, ...members };

export const never = () => new Promise(() => {});

export const throwing = (error) => () => {
  throw error;
};

/** As text that keeps key order, `undefined` and the class of an error. */
function show(value) {
  if (value === window) return 'window';
  if (value === origin) return 'origin';
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'function';
  if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Error || value instanceof DOMException) {
    return `${value.constructor.name} ${value.name} «${value.message}»`;
  }
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  const keys = `${value[Symbol.toStringTag]}` === 'Tool' ? Object.keys(Object.getPrototypeOf(value)) : undefined;
  const members = (keys?.map((key) => [key, value[key]]) ?? Object.entries(value)).map(
    ([key, member]) => `${key}: ${show(member)}`,
  );
  return `{${members.join(', ')}}`;
}

export async function startRecording() {
  const context = document.modelContext;
  const recording = new AbortController();
  const { signal } = recording;
  listedTools.clear();
  await context.registerTool(tool(SENTINEL), { signal });
  const [sentinel] = await context.getTools();
  // Chromium sends events down one channel and replies down another. A call uses both, so it outwaits both.
  const roundTrip = () => context.executeTool(sentinel);
  await roundTrip();

  const trace = { notes: [], events: [] };
  const note = (label, ...values) => void trace.notes.push([label, ...values.map(show)].join(' '));
  const onEvents = (listener) => {
    for (const type of EVENT_TYPES) {
      context.addEventListener(type, (event) => void (event.toolName === SENTINEL || listener(event)), { signal });
    }
  };
  onEvents((event) => trace.events.push(`${event.type} ${event.toolName ?? ''}`.trim()));
  for (const type of ['error', 'unhandledrejection']) {
    window.addEventListener(
      type,
      (event) => {
        event.preventDefault();
        note(`window ${type}`, event.error ?? event.reason);
      },
      { signal },
    );
  }

  /** Notes whether `action` threw, or how its result settled. */
  function attempt(label, action) {
    try {
      return Promise.resolve(action()).then(
        (value) => note(`${label} gave`, value),
        (error) => note(`${label} rejected`, error),
      );
    } catch (error) {
      return note(`${label} threw`, error);
    }
  }

  const list = async () => (await context.getTools()).filter(({ name }) => name !== SENTINEL);

  const hasToolObjects = Object.keys(sentinel).length === 0;
  async function register(name, members) {
    const controller = new AbortController();
    await context.registerTool(tool(name, members), { signal: controller.signal });
    // Chromium's `toolchange` can come after its reply, and would then reach a listener that the probe adds next.
    await roundTrip();
    if (hasToolObjects) for (const listed of await list()) listedTools.set(listed.name, listed);
    return controller;
  }

  async function callOnceListed(name, ...rest) {
    const listed = (await list()).find((candidate) => candidate.name === name);
    return listed ? context.executeTool(listed, ...rest) : 'not listed';
  }

  return {
    trace,
    /** Aborts at `stop`, which removes what the recorder has added, so that the window can take the next probe. */
    signal,
    stop: () => recording.abort(),
    context,
    note,
    attempt,
    onEvents,
    list,
    names: async () => (await list()).map(({ name }) => name),
    call: (name, input = {}, options = {}) =>
      hasToolObjects && !listedTools.has(name)
        ? callOnceListed(name, input, options)
        : context.executeTool(entry(name), input, options),
    /** Registers a tool, and gives the controller that withdraws it. */
    register,
    /** Waits until nothing more is on its way. */
    async settle() {
      const size = () => trace.notes.length + trace.events.length;
      for (let before, rounds = 0; before !== size() && rounds < MAX_ROUNDS; rounds++) {
        before = size();
        await roundTrip();
        await roundTrip();
      }
    },
  };
}
