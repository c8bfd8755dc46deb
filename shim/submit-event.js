// Adds `agentInvoked` and `respondWith` to submit events, and notices `form.submit()`, which fires no event.
import { windowOf } from './dom.js';

const WHERE = "Failed to execute 'respondWith' on 'SubmitEvent': ";
const TOO_LATE = 'To call respondWith, the event must be currently being dispatched.';

/** @param {string} message */
const invalidState = (message) => new DOMException(WHERE + message, 'InvalidStateError');

/**
 * Defines the two members: on the prototype, for a person's submits, or on an agent's event, over a browser's own.
 * @param {Event} target
 * @param {{ isDispatching(): boolean, onResponse(answer: Promise<unknown>): void }} [agent]
 */
export function defineAgentMembers(target, agent) {
  const members = {
    get agentInvoked() {
      return Boolean(agent);
    },
    /** @param {unknown[]} args */
    respondWith(...args) {
      if (args.length < 1) throw new TypeError(`${WHERE}1 argument required, but only 0 present.`);
      if (!agent) throw invalidState('You can only call respondWith on an submit event that has agentInvoked == true.');
      if (!target.defaultPrevented) throw invalidState('To call respondWith, you must first call preventDefault.');
      if (!agent.isDispatching()) throw invalidState(TOO_LATE);
      agent.onResponse(Promise.resolve(args[0]));
    },
  };
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

/** @type {WeakMap<HTMLFormElement, () => void>} */
const directSubmitListeners = new WeakMap();
/** @type {WeakSet<object>} */
const wrappedPrototypes = new WeakSet();

/**
 * `form.submit()` fires no submit event, so the method is wrapped when a form's tool is first called.
 * @param {HTMLFormElement} form
 * @param {() => void} onSubmit
 * @returns {() => void} Stops watching.
 */
export function watchDirectSubmits(form, onSubmit) {
  const { prototype } = windowOf(form).HTMLFormElement;
  if (!wrappedPrototypes.has(prototype)) {
    wrappedPrototypes.add(prototype);
    const original = prototype.submit;
    prototype.submit = function submit() {
      original.call(this);
      if (this.isConnected) directSubmitListeners.get(this)?.();
    };
  }
  directSubmitListeners.set(form, onSubmit);
  return () => void directSubmitListeners.delete(form);
}
