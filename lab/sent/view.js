/** @import { ViewProps } from '../lab.js' */
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { useLog } from '../../devtools/inspector/use-log.js';
import { Requests } from './requests.js';
import { text } from './text.js';

/**
 * The picture of the live run's requests.
 * @param {ViewProps} props
 */
export function View({ lab }) {
  const t = useText(text);
  const log = lab.useState((state) => state.log);
  useLog(log, ({ events }) => events.length);
  const isFull = useLog(log, ({ events, total }) => total > events.length);
  return html`<div>
    ${isFull && html`<p className="notice">${t.logIsFull}</p>`}
    <${Requests} events=${log.events} />
  </div>`;
}
