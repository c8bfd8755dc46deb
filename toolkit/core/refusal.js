import { messageOf } from './errors.js';

/** An error that the toolkit's own handlers, such as a form's, have worded for the agent. `describeError` doesn't get it. */
export class Refusal extends Error {
  /**
   * @param {string | ((cause: string) => string)} words A function adds to the text that describes an app's error.
   * @param {{ cause?: unknown }} [options]
   */
  constructor(words, options) {
    super(typeof words === 'string' ? words : words(messageOf(options?.cause)), options);
    this.words = words;
  }
}
