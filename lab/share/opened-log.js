/** @import { Recording } from '../../meter/types.ts' */
import { create } from 'zustand';

/** The log that was opened from a file or a link. The timeline shows it in place of the live run. */
export const useOpenedLog = create(() => ({ recording: /** @type {Recording | null} */ (null) }));
