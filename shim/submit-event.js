// Adds `agentInvoked` and `respondWith` to submit events, and notices `form.submit()`, which fires no event.
import { builtIn } from './dom.js';

const WHERE = "Failed to execute 'respondWith' on 'SubmitEvent': ";

/** @param {string} message */
const invalidState = (message) => new DOMException(WHERE + message, 'InvalidStateError');

/**
 * @param {object} target
 * @param {object} members
 */
const define = (target, members) => Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));

/**
 * Defines the two members for all submit events, with the values that they have when a person submits.
 * @param {SubmitEvent} prototype
 */
export function defineSubmitEventMembers(prototype) {
  define(prototype, {
    get agentInvoked() {
      return false;
    },
    respondWith() {
      throw invalidState('You can only call respondWith on an submit event that has agentInvoked == true.');
    },
  });
}

/**
 * Marks one event as an agent's submit. The members are defined on the event itself, to override a browser's own.
 * @param {Event} event
 * @param {() => boolean} isDispatching
 * @param {(answer: Promise<unknown>) => void} onResponse
 */
export function giveToAgent(event, isDispatching, onResponse) {
  define(event, {
    get agentInvoked() {
      return true;
    },
    /** @param {unknown[]} args */
    respondWith(...args) {
      if (args.length < 1) throw new TypeError(`${WHERE}1 argument required, but only 0 present.`);
      if (!event.defaultPrevented) throw invalidState('To call respondWith, you must first call preventDefault.');
      if (!isDispatching()) throw invalidState('To call respondWith, the event must be currently being dispatched.');
      onResponse(Promise.resolve(args[0]));
    },
  });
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
  const { prototype } = (builtIn(form).ownerDocument.defaultView ?? globalThis).HTMLFormElement;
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
