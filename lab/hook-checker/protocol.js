// What the lab and the sandbox say to each other.
import { keysOf } from '../../ui/keys.js';

/** Each check, in the order in which they run, with the lesson that explains it. */
export const LESSON_OF = {
  renders: 2,
  latest: 1,
  unmount: 4,
  inline: 3,
  contract: 3,
  strict: 5,
  refusal: 5,
  signal: 6,
  absent: 7,
};

/** @typedef {keyof typeof LESSON_OF} CheckName */

export const CHECK_NAMES = keysOf(LESSON_OF);

/**
 * A hook in the pasted code, with the arguments and the provider that make it work.
 * @typedef {{ hook: string, signature: string, wrapper: string }} Usage
 */
/**
 * What a sandbox is asked to do: one check, the trial before "Run my hook", or else a search for usages.
 * @typedef {{ code: string, check?: CheckName, usage?: Usage, isTrial?: boolean }} Job
 */
/**
 * A draft that has passed its trial. It is plain data, so that the side-by-side view can hand it to a frame.
 * @typedef {{ source: string, code: string, usage: Usage }} OwnHook
 */

/**
 * @typedef {object} Fault
 * @property {keyof typeof import('./text.js').text.en.faults} kind
 * @property {number} [count]
 * @property {string} [detail] Text from the pasted code or the browser, such as an error's message.
 * @property {number} [line]
 */

/** @param {Fault} fault */
export const isEndless = ({ kind }) => kind === 'loop' || kind === 'hang';

/** Thrown to stop checking, with the fault to show to the user. */
export class FaultError extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.kind);
    this.fault = fault;
  }
}
