/** @returns {Promise<unknown>} */
export const nextTask = () =>
  new Promise((resolve) => {
    // Unlike a timer, a message isn't throttled in a background tab.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
