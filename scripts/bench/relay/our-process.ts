// The relay in a process of its own, which reports its heap when asked.
import { startPrivateRelay } from '../../relay-rig.ts';

const relay = await startPrivateRelay();
process.send?.(relay.url);
process.on('message', async () => {
  // Finalizers release more memory one task after a garbage collection, so one collection is not enough.
  for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setTimeout(resolve, 50, globalThis.gc?.()));
  process.send?.(process.memoryUsage().heapUsed);
});
process.once('disconnect', () => relay.close());
