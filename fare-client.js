/** @import { Fare, FareRequest, FromWorker } from './fare-worker.js' */

/** @typedef {ReturnType<typeof createFareClient>} FareClient */

const TIMEOUT_MS = 1500;

const createFareWorker = () => new Worker(new URL('./fare-worker.js', import.meta.url), { type: 'module' });

/**
 * Turns the worker's messages into calls that always settle.
 * @param {{ createWorker?: () => Worker, onLateReply?: (id: number) => void }} [options]
 */
export function createFareClient({ createWorker = createFareWorker, onLateReply } = {}) {
  /** @type {Map<number, { resolve(fare: Fare): void, reject(reason: unknown): void }>} */
  const pending = new Map();
  let lastId = 0;
  let closed = false;
  /** @type {Worker | undefined} */
  let worker = startWorker();

  function startWorker() {
    const started = createWorker();
    started.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      const call = pending.get(data.id);
      if (call) call.resolve(data.fare);
      else onLateReply?.(data.id);
    };
    started.onerror = (event) => {
      event.preventDefault();
      stopWorker(`The fare worker failed (${event.message ?? 'it could not load'}). Try again.`);
    };
    return started;
  }

  /** @param {string} reason */
  function stopWorker(reason) {
    worker?.terminate();
    worker = undefined;
    for (const call of pending.values()) call.reject(new Error(reason));
  }

  /**
   * @param {FareRequest} request
   * @param {{ signal?: AbortSignal }} [options]
   * @returns {Promise<Fare>}
   */
  async function quote(request, { signal } = {}) {
    signal?.throwIfAborted();
    if (closed) throw new Error('The fare quote has closed.');
    worker ??= startWorker();

    const id = ++lastId;
    const reply = new Promise((resolve, reject) => pending.set(id, { resolve, reject }));
    const timer = setTimeout(() => {
      const message = `The fare worker did not answer within ${TIMEOUT_MS / 1000} s. Try again.`;
      pending.get(id)?.reject(new DOMException(message, 'TimeoutError'));
    }, TIMEOUT_MS);
    const cancel = () => {
      worker?.postMessage({ type: 'cancel', id });
      pending.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);

    try {
      worker.postMessage({ type: 'quote', id, request });
      return await reply;
    } finally {
      // Once the id is deleted, a late reply finds no call waiting and is dropped.
      pending.delete(id);
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
    }
  }

  return {
    quote,
    close() {
      closed = true;
      stopWorker('The fare quote has closed.');
    },
  };
}
