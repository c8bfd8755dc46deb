// Stands in for `lab/hook-checker/frame.js`. It runs the sandbox's code in this page, where it is compiled only once.
import { perform } from '../../lab/hook-checker/sandbox/main.js';

export async function runInSandbox(job) {
  const messages = [];
  await perform(job, { postMessage: (message) => messages.push(message) });
  // The hook may have moved the clock.
  delete performance.now;
  return messages.find((message) => message !== 'alive');
}
