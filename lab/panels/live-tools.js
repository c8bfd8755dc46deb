// The two parts of the first screen that list the page's tools. The cart and its counters don't wait for their download.
/** @import { ViewProps } from '../lab.js' */

import { html } from '../../common/ui/html.js';
import { CallForm } from '../../devtools/inspector/call-form.js';
import { ToolList } from '../../devtools/inspector/tool-list.js';
import { pageTools } from '../../toolkit/core/page-tools.js';

/** @param {ViewProps} props */
export function LiveTools({ lab }) {
  const log = lab.useState((state) => state.log);
  return html`<${ToolList} source=${pageTools(lab.runtime.modelContext)} log=${log} />`;
}

/** @param {ViewProps} props */
export function CallByHand({ lab }) {
  return html`<${CallForm} source=${pageTools(lab.runtime.modelContext)} onCall=${lab.agent.call} />`;
}
