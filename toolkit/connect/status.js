'use client';
/** @import { ReactNode } from 'react' */
/** @import { RelayState } from '../relay/types.ts' */
/** @import { ConnectText } from './text.js' */
import { html } from './html.js';
import { STYLES } from './styles.js';
import { ENGLISH } from './text.js';

/**
 * A dot and a few words. Screen readers announce each change.
 * @param {{ session: Pick<RelayState, 'status' | 'standby'>, text?: Partial<ConnectText> }} props
 * @returns {ReactNode}
 */
export function ConnectionStatus({ session: { status, standby }, text }) {
  const words = { ...ENGLISH, ...text }[standby ? 'standby' : status];
  return html`<span className="webmcp webmcp-status" role="status" data-status=${status}>${STYLES}${words}</span>`;
}
