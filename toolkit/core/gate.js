// The confirmation gate: a queue in which calls of mutations wait until a person approves or denies them.
/** @import { OpenPrompt, PendingCallPrompt, Prompts, Verdict } from './types.ts' */

import { asksForItself } from './behind-tools.js';
import { createEmitter } from './emitter.js';
import { loadCalls } from './load-calls.js';
import { nextMoment } from './waiting.js';
import { tellWatcher } from './watcher.js';

/** @returns {Prompts} */
export function createConfirmationGate() {
  /** @type {Map<PendingCallPrompt, OpenPrompt>} */
  const waiting = new Map();
  /** One item for each call whose prompt has yet to open. */
  const expected = new Set();
  /** @type {PendingCallPrompt[]} */
  let queue = [];
  /** How many subscribers show the prompts in the app's own way. */
  let appDialogs = 0;
  /**
   * For each provider, the function that downloads its dialog.
   * @type {Set<() => Promise<unknown>>}
   */
  const providerDialogs = new Set();
  const queueChanges = createEmitter();
  const dialogChanges = createEmitter();

  function publish() {
    queue = [...waiting.keys()];
    [...waiting.values()][0]?.startClock();
    queueChanges.emit();
    dialogChanges.emit();
  }

  /** @param {number} step */
  function countAppDialog(step) {
    appDialogs += step;
    // React subscribes again within one task. Waiting for a microtask keeps the provider's dialog from flashing between.
    queueMicrotask(dialogChanges.emit);
  }

  /**
   * @param {Verdict} verdict
   * @returns {(callId: string) => void}
   */
  const answerWith = (verdict) => (callId) => {
    const prompt = queue.find((candidate) => candidate.callId === callId);
    if (prompt) waiting.get(prompt)?.answer(verdict);
  };

  /** @type {Prompts} */
  const gate = {
    guard: (source, { confirmationWindowSeconds: seconds } = {}) => ({
      list() {
        const contracts = source.list();
        // Whoever lists the tools may call them, and a download could fail by then.
        loadCalls()
          .then(({ prefetchForSource }) => prefetchForSource(source, contracts, gate))
          .catch(() => {});
        return contracts;
      },
      subscribe: (listener) => source.subscribe(listener),
      call(name, input, given) {
        // An `AbortController` can serve as the options, and a spread would miss its signal.
        const options = { ...given, signal: given?.signal };
        const consent = { prompts: gate, seconds };
        if (asksForItself.get(source)?.(name)) return source.call(name, input, { ...options, consent });
        const sentAt = nextMoment();
        return loadCalls(name).then(({ askAndCall }) => askAndCall(source, name, input, options, consent, sentAt));
      },
    }),
    getQueue: () => queue,
    watch: queueChanges.subscribe,
    subscribe(listener) {
      const unsubscribe = queueChanges.subscribe(listener);
      let count = 1;
      countAppDialog(count);
      return () => {
        unsubscribe();
        countAppDialog(-count);
        count = 0;
      };
    },
    approve: answerWith('approved'),
    deny: answerWith('denied'),

    open(prompt, handlers) {
      waiting.set(prompt, handlers);
      publish();
    },
    close: (prompt) => waiting.delete(prompt) && publish(),
    expect() {
      const stop = () => expected.delete(stop) && queue[0] && publish();
      expected.add(stop);
      if (queue[0]) publish();
      return stop;
    },
    count: () => waiting.size + expected.size,
    canShow: () => appDialogs + providerDialogs.size > 0,
    addDialog(load, listener) {
      const unsubscribe = dialogChanges.subscribe(listener);
      providerDialogs.add(load);
      return () => {
        unsubscribe();
        providerDialogs.delete(load);
        dialogChanges.emit();
      };
    },
    getDialogLoader: () => (appDialogs ? undefined : [...providerDialogs][0]),
  };
  tellWatcher({ code: 'gate', gate });
  return gate;
}
