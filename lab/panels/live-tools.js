// The parts of the first screen that list tools and rejections. The cart and its counters don't wait for their download.
/** @import { ViewProps } from '../lab.js' */

import { Fragment } from 'react';
import { html } from '../../common/ui/html.js';
import { CallForm } from '../../devtools/inspector/call-form.js';
import { Rejections } from '../../devtools/inspector/counters.js';
import { ToolList } from '../../devtools/inspector/tool-list.js';
import { pageTools } from '../../toolkit/core/page-tools.js';

/** @param {ViewProps} props */
export function LiveTools({ lab }) {
  const log = lab.useState((state) => state.log);
  return html`<${Fragment}>
    <${ToolList} source=${pageTools(lab.runtime.modelContext)} log=${log} />
    <${Rejections} log=${log} />
  <//>`;
}

/** @param {ViewProps} props */
export function CallByHand({ lab }) {
  return html`<${CallForm} source=${pageTools(lab.runtime.modelContext)} onCall=${lab.agent.call} />`;
}
