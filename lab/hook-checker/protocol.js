// What the lab and the sandbox say to each other.
/** @import { LogEvent } from '../../devtools/meter/types.ts' */

/** Each check, in the order in which they are shown, with the lesson that explains it. */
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

/**
 * A hook in the pasted code, with the arguments and the provider that make it work.
 * @typedef {{ hook: string, signature: string, wrapper: string }} Usage
 */
/**
 * What a sandbox is asked to check. For "Run my hook", a trial comes first.
 * @typedef {{ code: string, preferredHook?: string, needsTrial?: boolean }} Job
 */
/**
 * A draft that has passed its trial, with what the checks will make of it.
 * @typedef {{ source: string, code: string, usage: Usage, checks: Promise<Answer> }} OwnHook
 */

/** @typedef {'cart' | 'seats'} ToolKey */

/** @typedef {keyof typeof import('./text.js').text.en.refusals} Refusal */

/**
 * One thing that the app or the agent does to one of the two tools.
 * @typedef {object} Step
 * @property {keyof typeof import('./text.js').text.en.steps} type
 * @property {ToolKey} tool
 * @property {string} [part] The part of the contract that changes, such as `inputSchema.required`, or a `Refusal`.
 * @property {boolean} [isAtOnce] Whether it follows the step before it without waiting for the browser.
 */

/**
 * Steps, and where they are taken: in StrictMode, without WebMCP, or under a provider that has no `modelContext` yet.
 * @typedef {{ steps: Step[], mode?: 'strict' | 'absent' | 'late' }} Sequence
 */

/**
 * @typedef {object} Fault
 * @property {keyof typeof import('./text.js').text.en.faults} kind
 * @property {number} [count]
 * @property {string} [detail] Text from the pasted code or the browser, such as an error's message.
 * @property {number} [line]
 */

/**
 * A sequence at whose last step the hook does something that a correct hook doesn't.
 * @typedef {Sequence & { fault: Fault, events: LogEvent[] }} Failure
 */

/**
 * @typedef {object} Answer
 * @property {Usage[]} usages The hooks that register a tool.
 * @property {string} [hook] The one that was checked.
 * @property {Partial<Record<CheckName, Failure[]>>} results A check that passed has no failures, and one that wasn't
 *   run has no entry.
 * @property {{ sequences: number, steps: number }} [compared]
 * @property {Fault} [fault] Why the checks could not start, or could not finish.
 */

/** The compiler calls a guard of this name in each loop and function of the pasted code, so that it can't freeze the tab. */
export const GUARD = '__guardLoop';

/** @param {Step} step */
export const makesCall = ({ type }) => ['call', 'decline', 'throw', 'start'].includes(type);

/**
 * A step that follows one of the other component's at once is part of the same commit.
 * @type {(before: Step | undefined, step: Step | undefined) => boolean}
 */
export const shareCommit = (before, step) => Boolean(before && step?.isAtOnce && step.tool !== before.tool);

/** @param {Fault} fault */
export const isEndless = ({ kind }) => kind === 'loop' || kind === 'hang';

/** @param {Fault} fault */
export const lacksImport = ({ kind }) => kind === 'import' || kind === 'ownFile' || kind === 'toolkit';

/** Thrown to stop checking, with the fault to show to the user. */
export class FaultError extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.kind);
    this.fault = fault;
  }
}

/**
 * Reads a field of a value that came from the pasted code, and so may be of any type.
 * @param {unknown} value
 * @param {string} name
 * @returns {unknown}
 */
export const fieldOf = (value, name) => (Object(value) === value ? Reflect.get(Object(value), name) : undefined);
