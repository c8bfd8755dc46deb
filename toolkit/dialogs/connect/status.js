'use client';
/** @import { ReactNode } from 'react' */
/** @import { UseRelaySessionResult } from '../../react/types.ts' */
/** @import { ConnectText } from './text.js' */
import { Fragment } from 'react';
import { html } from '../../../common/ui/html.js';
import { adoptStyles } from '../confirm/styles.js';
import { ENGLISH } from './text.js';

/**
 * A dot and a few words. Screen readers announce each change.
 * On standby, a button beside them takes the calls back from the newer tab.
 * @param {{ session: Pick<UseRelaySessionResult, 'status' | 'standby' | 'takeCalls'>, text?: Partial<ConnectText> }} props
 * @returns {ReactNode}
 */
export function ConnectionStatus({ session: { status, standby, takeCalls }, text: given }) {
  const text = { ...ENGLISH, ...given };
  const words = text[standby ? 'standby' : status];
  return html`
    <${Fragment}>
      <span ref=${adoptStyles} className="webmcp webmcp-status" role="status" data-status=${status}>${words}</span>
      ${standby && html`<button type="button" className="webmcp webmcp-button" onClick=${takeCalls}>${text.takeCalls}</button>`}
    <//>
  `;
}
