// Stands between the app and the meter. It keeps each tool's handler within reach, and during a look it keeps the
// registrations that the look causes from the meter and the browser.
/** @import { Meter } from '../meter.js' */
/** @import { Meterable } from '../types.ts' */
/** @import { Offer, Owner, Renderer } from './types.ts' */
import { toText } from '../describe.js';
import { nextTask } from '../settling.js';
import { isSameComponent } from './fibers.js';
import { createOwnerTracker } from './owners.js';

/**
 * @typedef {object} Link How an offer is tied to the app's signal and to the browser.
 * @property {AbortController} controller Its signal is the one that the browser has.
 * @property {AbortSignal} [signal] The app's latest signal.
 * @property {number} id The registration's number in the meter's log.
 */

/**
 * @param {Meterable} modelContext
 * @param {Meter} meter It must be attached to `modelContext` already.
 * @param {() => Renderer | undefined} findRenderer Without one, registrations pass through untouched.
 */
export function followOffers(modelContext, meter, findRenderer) {
  const original = modelContext.registerTool;
  const findOwner = createOwnerTracker();
  /** @type {Map<number, Offer & Link>} */
  const live = new Map();
  /**
   * The input of each tool's latest call that succeeded, as JSON.
   * @type {Map<string, string>}
   */
  const inputs = new Map();
  /**
   * Set during a look.
   * @type {{ offers: Map<string, Offer & Link>, isRendering: boolean } | undefined}
   */
  let hold;
  /** @type {(Offer & Link) | undefined} */
  let arriving;
  let isAttached = true;

  const unsubscribe = meter.log.subscribe((event) => {
    if (event.type === 'register' && arriving) {
      arriving.id = event.registration;
      live.set(arriving.id, arriving);
    }
    if (event.type === 'rejection' && event.refused) live.delete(event.registration);
  });

  /** @param {Offer & Link} offer */
  function withdrawIfAborted({ id, signal, controller }) {
    if (!signal?.aborted) return;
    live.delete(id);
    controller.abort(signal.reason);
  }

  /**
   * @param {Offer & Link} offer
   * @param {AbortSignal} [signal]
   */
  function follow(offer, signal) {
    offer.signal = signal;
    // During a look the withdrawal waits, because an effect that runs again is about to register the tool again.
    const isHeld = () => hold?.offers.get(offer.name) === offer;
    const withdraw = () => (isHeld() ? nextTask().then(() => withdrawIfAborted(offer)) : withdrawIfAborted(offer));
    signal?.addEventListener('abort', withdraw, { once: true });
  }

  /**
   * Returns the offer that a registration only repeats because of a look.
   * @param {string} name
   * @param {object} contract
   * @param {Owner} [owner]
   */
  function findRepeated(name, contract, owner) {
    const offer = hold?.offers.get(name);
    if (!offer || !live.has(offer.id) || offer.signal?.aborted === false) return undefined;
    // A look remounts nothing, so a new owner is the app's own doing.
    const isRemounted = owner && offer.owner && !isSameComponent(owner.fiber, offer.owner.fiber);
    if (!isRemounted && (hold?.isRendering || toText(contract) === toText(offer.contract))) return offer;
    withdrawIfAborted(offer);
    return undefined;
  }

  /**
   * @param {Offer} offer
   * @returns {Offer['execute']}
   */
  const forwardCalls = (offer) => async (input, options) => {
    const json = offer.contract.annotations?.readOnlyHint && toText(input ?? {});
    const { execute } = offer;
    const result = await execute(input, options);
    if (json && result?.isError !== true) inputs.set(offer.name, json);
    return result;
  };

  /** @type {Meterable['registerTool']} */
  function registerTool(tool, options) {
    const renderer = isAttached && findRenderer();
    const signal = options?.signal;
    const isUsable = signal === undefined || (signal instanceof AbortSignal && !signal.aborted);
    if (!renderer || !isUsable || typeof tool?.execute !== 'function')
      return original.call(modelContext, tool, options);

    const { name, title, description, inputSchema, outputSchema, annotations, execute } = tool;
    const contract = { name, title, description, inputSchema, outputSchema, annotations };
    const owner = findOwner(name, renderer, signal);
    const repeated = findRepeated(name, contract, owner);
    if (repeated) {
      repeated.execute = execute;
      repeated.renewals++;
      follow(repeated, signal);
      return Promise.resolve();
    }

    const offer = { name, contract, execute, owner, renewals: 0, id: 0, controller: new AbortController() };
    follow(offer, signal);
    arriving = offer;
    try {
      const forwarded = { ...tool, ...contract, execute: forwardCalls(offer) };
      return original.call(modelContext, forwarded, signal ? { ...options, signal: offer.controller.signal } : options);
    } finally {
      arriving = undefined;
    }
  }
  modelContext.registerTool = registerTool;

  return {
    inputs,

    /** Begins a look. Set `isRendering` while it renders: a changed contract is then its doing too. */
    hold() {
      hold = { offers: new Map([...live.values()].map((offer) => [offer.name, offer])), isRendering: false };
      return hold;
    },

    release() {
      hold = undefined;
    },

    detach() {
      isAttached = false;
      unsubscribe();
      if (modelContext.registerTool === registerTool) modelContext.registerTool = original;
    },
  };
}
