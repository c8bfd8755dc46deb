// A tool can tell the agent that all went well and still do the wrong thing. Only the app's own figures show that.
/** @import { Log } from '../../devtools/meter/log.js' */
/** @import { EventOf } from '../../devtools/meter/types.ts' */
import { useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { fromText } from '../../devtools/meter/describe.js';

/** @typedef {Pick<EventOf<'fault'>, 'kind' | 'expected' | 'actual'>} Comparison */

/**
 * After each call of a tool that reported success, compares what should have happened with what did, and logs a
 * difference as that tool's fault. Returns how many such calls there have been.
 * @param {Log} log
 * @param {string} tool
 * @param {(inputs: any[]) => Comparison} compare Gets the input of each of those calls so far.
 */
export function useAudit(log, tool, compare) {
  const [inputs, setInputs] = useState(/** @type {unknown[]} */ ([]));
  useEffect(() => {
    const inputOfCall = new Map();
    return log.subscribe((event) => {
      if (event.type === 'call' && event.tool === tool) inputOfCall.set(event.call, fromText(event.input));
      if (event.type !== 'result' || event.tool !== tool || event.outcome !== 'ok') return;
      // This update comes after the tool's own, so its commit shows all that the tool did.
      setInputs((earlier) => [...earlier, inputOfCall.get(event.call)]);
    });
  }, [log, tool]);

  const audit = useEffectEvent(() => {
    const comparison = compare(inputs);
    if (comparison.expected !== comparison.actual) log.append({ type: 'fault', tool, ...comparison });
  });
  useLayoutEffect(() => {
    if (inputs.length > 0) audit();
  }, [inputs]);
  return inputs.length;
}
