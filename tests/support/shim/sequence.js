// Runs in the page: plays bursts of operations, and notes each thing that follows under a label of its own.
import { never, tool } from './recorder.js';

const HANDLERS = {
  returns: (input) => input,
  throws: () => Promise.reject(new Error('The tool failed')),
  hangs: never,
};

/**
 * Gives one list of lines for each burst. A line begins with its lane, the way by which Chromium delivers it:
 * `now` for microtasks, `event` for what the browser starts, `reply` for its answers, and `result` for a call's end.
 */
export async function playSequence({ context, trace, note, onEvents, names, call, settle }, bursts) {
  const registrations = new Map();
  const callers = [];
  let eventCount = 0;
  onEvents(({ type, toolName }) => note(`event ${type} ${toolName ?? ''} #${eventCount++}`));

  let isInBurst = false;
  const watch = (lane, label, promise) => {
    const report = (outcome) => note(`${isInBurst ? 'now' : lane} ${label}`, outcome);
    promise.then(report, report);
  };

  const operations = {
    register(id, { name, handler }) {
      const controller = new AbortController();
      registrations.set(name, [...(registrations.get(name) ?? []), controller]);
      const execute = (input, { signal }) => {
        note(`event ${id} runs`, input);
        signal.onabort = () => note(`event ${id} is told to stop`, input);
        return HANDLERS[handler](input);
      };
      watch('reply', `${id} registers`, context.registerTool(tool(name, { execute }), controller));
    },
    abort: (_id, { name }) => registrations.get(name)?.shift()?.abort(),
    list: (id) => watch('reply', `${id} lists`, names()),
    call(id, { name }) {
      callers.push(new AbortController());
      watch('result', `${id} calls`, call(name, { id }, callers.at(-1)));
    },
    cancel: (_id, { back }) => callers.at(-back)?.abort(),
  };

  const lines = [];
  for (const [burst, steps] of bursts.entries()) {
    isInBurst = true;
    for (const [index, step] of steps.entries()) operations[step.operation](`${burst}.${index}`, step);
    for (let turn = 0; turn < 10; turn++) await null;
    isInBurst = false;
    await settle();
    lines.push(trace.notes.splice(0));
  }

  for (const controller of [...registrations.values(), callers].flat()) controller.abort();
  await settle();
  return lines;
}
