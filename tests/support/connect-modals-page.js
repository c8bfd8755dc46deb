// Runs in the page: an app with a draft in one of several kinds of modal, and the confirmation dialog beside it.
import { AlertDialog, Dialog, Popover } from 'radix-ui';
import { createElement as h, StrictMode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { ConfirmationDialog } from '../../toolkit/dialogs/connect/index.js';

export const draft = () => h('input', { 'aria-label': 'Draft' });
export const cover = { position: 'fixed', inset: 0, background: '#0003' };
const centred = { position: 'fixed', inset: '10%', background: 'white' };
const atSide = { position: 'fixed', inset: '0 0 0 70%', background: 'white' };

const radixDialog =
  (Kind, style) =>
  ({ close }) =>
    h(
      Kind.Root,
      { open: true, onOpenChange: close },
      h(
        Kind.Portal,
        null,
        h(Kind.Overlay, { style: cover }),
        h(Kind.Content, { style }, h(Kind.Title, null, 'Edit'), h(Kind.Description, null, 'A draft.'), draft()),
      ),
    );

const radixPopover =
  (modal) =>
  ({ close }) =>
    h(
      Popover.Root,
      { open: true, modal, onOpenChange: close },
      h(Popover.Anchor),
      h(Popover.Portal, null, h(Popover.Content, null, draft())),
    );

function NativeDialog({ close }) {
  const ref = useRef(null);
  useEffect(() => ref.current.showModal(), []);
  return h('dialog', { ref, onClose: close, closedby: 'any' }, draft());
}

export const MODALS = {
  'Radix Dialog': radixDialog(Dialog, centred),
  'Radix AlertDialog': radixDialog(AlertDialog, centred),
  'Radix Sheet': radixDialog(Dialog, atSide),
  'Radix Popover': radixPopover(false),
  'Radix modal Popover': radixPopover(true),
  'native dialog': NativeDialog,
};

function App({ dialogs = 1, theme }) {
  const [kind, setKind] = useState();
  const [pendingConfirmation, setPrompt] = useState(null);
  globalThis.openModal = (next) => flushSync(() => setKind(next));
  globalThis.ask = (summary = 'Buy tea', argsPreview = { item: 'tea' }) => {
    const [createdAt, expiresAt] = [0, 25_000].map((ms) => new Date(Date.now() + ms).toISOString());
    setPrompt({ callId: 'call', toolName: 'buy', summary, argsPreview, createdAt, expiresAt });
  };
  const answer = (verdict) => () => {
    globalThis.answers.push(verdict);
    setPrompt(null);
  };
  const session = { pendingConfirmation, pendingQueueLength: 1, approve: answer('approved'), deny: answer('denied') };
  return h(
    'main',
    { style: theme },
    h('h1', null, 'Shop'),
    h('div', { contentEditable: true, role: 'textbox', 'aria-label': 'Note' }),
    kind && h(MODALS[kind], { close: () => setKind() }),
    Array.from({ length: dialogs }, (_, key) => h(ConfirmationDialog, { key, session })),
  );
}

const root = createRoot(document.body.appendChild(document.createElement('div')));
globalThis.answers = [];
globalThis.render = (props) => flushSync(() => root.render(h(StrictMode, null, h(App, props))));
globalThis.render();
