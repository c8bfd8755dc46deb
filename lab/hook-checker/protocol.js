// What the lab and the sandbox say to each other.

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

export const CHECK_NAMES = /** @type {CheckName[]} */ (Object.keys(LESSON_OF));

/** @typedef {{ hook: string, signature: string, wrapper: string }} Usage One way of using the pasted code. */
/** @typedef {{ code: string, check?: CheckName, usage?: Usage }} Job With no check, the sandbox looks for usages. */

/**
 * @typedef {object} Fault
 * @property {keyof typeof import('./text.js').text.en.faults} kind
 * @property {number} [count]
 * @property {string} [detail] Text from the pasted code or the browser, such as an error's message.
 * @property {number} [line]
 */

/** Ends a check, or all of them. */
export class FaultError extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.kind);
    this.fault = fault;
  }
}
