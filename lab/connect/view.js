/** @import { ViewProps } from '../lab.js' */
import { useState } from 'react';
import { html } from '../../common/ui/html.js';
import { useText } from '../../common/ui/language.js';
import { Stylesheet } from '../../common/ui/parts.js';
import { createStored } from '../../toolkit/core/stored.js';
import { ConfirmationDialog } from '../../toolkit/dialogs/connect/confirmation-dialog.js';
import { ConnectPanel, DEFAULT_PORT } from '../../toolkit/dialogs/connect/panel.js';
import { useRelaySession } from '../../toolkit/react/use-relay-session.js';
import { PAIRING_KEY } from '../settings.js';
import { ActivityFeed } from './activity.js';
import { createLabSource } from './source.js';
import { text } from './text.js';

const STYLES = new URL('view.css', import.meta.url);

const storedAddress = createStored({
  key: 'webmcp-lab:relay-address',
  version: 1,
  empty: `http://127.0.0.1:${DEFAULT_PORT}`,
  isValid: (value) => typeof value === 'string',
});

/** @param {ViewProps} props */
export function View({ lab }) {
  const t = useText(text);
  const [address, setAddress] = useState(storedAddress.read);
  const [source] = useState(() => createLabSource(lab));
  const session = useRelaySession({ relayBaseUrl: address, storageKey: PAIRING_KEY, source, autoPair: false });

  /** @param {import('react').SyntheticEvent} event */
  function connect(event) {
    event.preventDefault();
    session.connect();
  }
  /** @param {import('react').ChangeEvent<HTMLInputElement>} event */
  function edit(event) {
    setAddress(event.target.value);
    storedAddress.write(event.target.value);
  }

  return html`<div className="stack connect">
    <${Stylesheet} url=${STYLES} />
    <section className="card" aria-labelledby="connect-title">
      <header>
        <h2 id="connect-title">${t.title}</h2>
        <form onSubmit=${connect}>
          <label className="row">
            <small>${t.address}</small>
            <input type="text" inputMode="url" spellCheck="false" autoCapitalize="off" value=${address} onChange=${edit} />
          </label>
        </form>
      </header>
      <${ConnectPanel} session=${session} name="webmcp-lab" text=${t.connect} />
    </section>
    <${ActivityFeed} activity=${session.activity} turns=${source.turns} />
    <${ConfirmationDialog} session=${session} text=${t.connect} />
  </div>`;
}
