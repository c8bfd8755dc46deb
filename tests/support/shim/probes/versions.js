// Where Chrome 156 and 160 differ. These probes call only entries from `getTools()`, so they run on both versions.
import { throwing } from '../recorder.js';

const FIELDS = ['name', 'title', 'description', 'inputSchema', 'outputSchema', 'annotations', 'window', 'source'];

export default {
  async 'what an entry holds, and whether it can be copied'({ register, note, list, attempt }) {
    await register('bare');
    await register('full', { title: 'Full', inputSchema: {}, outputSchema: { type: 'object' }, annotations: {} });
    for (const listed of await list()) {
      note(`${listed}`, { ...listed });
      for (const field of FIELDS) note(field, listed[field]);
    }
    await attempt('outputSchema', () => register('text', { outputSchema: 'text' }).then(() => 'registered'));
  },

  async 'a call with a copy of an entry, or with an entry from an earlier registration'(recorder) {
    const { context, register, list, attempt } = recorder;
    const controller = await register('a');
    const [listed] = await list();
    await attempt('copy', () => context.executeTool({ ...listed }));
    controller.abort();
    await attempt('unregistered', () => context.executeTool(listed));
    await register('a', { execute: () => 'new' });
    await attempt('registered again', () => context.executeTool(listed));
  },

  async 'how a call fails'({ context, register, list, attempt }) {
    await register('echoes', { execute: (input) => input });
    await register('throws', { execute: throwing(new RangeError('private')) });
    const [echoes, throws] = await list();
    for (const input of [{ n: 1 }, undefined, '{}', { toJSON: () => 1 }]) {
      await attempt('input', () => context.executeTool(echoes, input, {}));
    }
    await attempt('throws', () => context.executeTool(throws));
  },

  async 'waitForToolsUntil()'({ context, note, attempt, names }) {
    await attempt('pending', () => context.waitForToolsUntil?.(new Promise(() => {})));
    await attempt('rejected', () => context.waitForToolsUntil?.(Promise.reject(new RangeError('no tools'))));
    await attempt('no argument', () => context.waitForToolsUntil?.());
    note('listed', 'waitForToolsUntil' in ModelContext.prototype, await names());
  },
};
