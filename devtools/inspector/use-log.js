/** @import { Log } from '../meter/log.js' */
import { useSyncExternalStore } from 'react';

/**
 * Reads a value from the log, and renders again when that value changes.
 * @template Value
 * @param {Log} log
 * @param {(log: Log) => Value} select
 */
export const useLog = (log, select) => useSyncExternalStore(log.subscribe, () => select(log));
