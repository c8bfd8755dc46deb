// The confirmation gate: a queue in which calls of mutations wait until a person approves or denies them.
/** @import { PendingCallPrompt, Prompts, Verdict } from './types.ts' */

import { asksForItself } from './behind-tools.js';
import { createEmitter } from './emitter.js';
import { loadCalls } from './load-calls.js';
import { nextMoment } from './waiting.js';
import { tellWatcher } from './watcher.js';

/** @returns {Prompts} */
export function createConfirmationGate() {
  /**
   * Each prompt, with the function that ends its wait.
   * @type {Map<PendingCallPrompt, (verdict: Verdict) => void>}
   */
  const waiting = new Map();
  /** @type {PendingCallPrompt[]} */
  let queue = [];
  /** How many subscribers show the prompts in the app's own way. */
  let appDialogs = 0;
  /** @type {Set<object>} */
  const providerDialogs = new Set();
  const queueChanges = createEmitter();
  const dialogChanges = createEmitter();

  function publish() {
    queue = [...waiting.keys()];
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
    if (prompt) waiting.get(prompt)?.(verdict);
  };

  /** @type {Prompts} */
  const gate = {
    guard: (source, { confirmationWindowSeconds: seconds } = {}) => ({
      list: () => source.list(),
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

    open(prompt, answer) {
      function close() {
        if (waiting.delete(prompt)) publish();
      }
      waiting.set(prompt, (verdict) => {
        answer(verdict);
        close();
      });
      publish();
      return close;
    },
    failAll(cause) {
      for (const answer of [...waiting.values()]) answer(new Error('The page could not load its dialog', { cause }));
    },
    canShow: () => appDialogs + providerDialogs.size > 0,
    addDialog(id, listener) {
      const unsubscribe = dialogChanges.subscribe(listener);
      providerDialogs.add(id);
      return () => {
        unsubscribe();
        providerDialogs.delete(id);
        dialogChanges.emit();
      };
    },
    needsDialog: (id) => queue.length > 0 && appDialogs === 0 && [...providerDialogs][0] === id,
  };
  tellWatcher({ code: 'gate', gate });
  return gate;
}
