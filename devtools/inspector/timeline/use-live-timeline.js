/** @import { Log } from '../../meter/log.js' */
/** @import { AppFacts } from '../../meter/types.ts' */
import { useEffect, useState } from 'react';
import { buildTimeline } from './model.js';

/** Redrawing waits this long, so that all the events of one click are drawn together. */
const REDRAW_MS = 80;

/**
 * A timeline's model that follows a growing log.
 * @param {Log} log
 * @param {AppFacts} [facts]
 */
export function useLiveTimeline(log, { strict, agrees, committedTools } = {}) {
  const [model, setModel] = useState(() => buildTimeline(log, { strict, agrees, committedTools }));
  useEffect(() => {
    let timer = 0;
    function redrawSoon() {
      timer ||= window.setTimeout(() => {
        timer = 0;
        setModel(buildTimeline(log, { strict, agrees, committedTools }));
      }, REDRAW_MS);
    }
    redrawSoon();
    const unsubscribe = log.subscribe(redrawSoon);
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, [log, strict, agrees, committedTools]);
  return model;
}
