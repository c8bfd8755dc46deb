import { AUTO, TOOL } from '../recorder.js';

const WAITING = `<form ${TOOL}><input name=a required><button id=go>Go</button><button id=other>Other</button></form>`;

/** A probe that starts a call, does something while the form waits or answers, and then lets a person submit it. */
const during = (html, answersLate, action) => async (recorder) => {
  const { $, mountAnswering, noteFormEvents, attempt, call, settle, noteActive, noteValues, note } = recorder;
  let answerNow;
  const lateAnswer = new Promise((resolve) => (answerNow = resolve));
  const form = await mountAnswering(html, () => (answersLate ? lateAnswer : 'done'));
  noteFormEvents();
  const caller = new AbortController();
  attempt('call', () => call('f', { a: 'x' }, caller));
  await settle();
  noteActive();
  await action({ ...recorder, form, caller });
  await settle();
  noteActive();
  noteValues();
  note('a person submits');
  $('#go')?.click();
  await settle();
  answerNow('late');
};

const INTERRUPTIONS = {
  nothing: () => {},
  'a reset': ({ form }) => form.reset(),
  'a reset that is prevented': ({ form }) => {
    form.onreset = () => false;
    form.reset();
  },
  'a cancel': ({ caller }) => caller.abort(),
  'a second call with bad input': ({ attempt, call }) => void attempt('second call', () => call('f', { z: 'y' })),
  'its removal': ({ form }) => form.remove(),
  'a new description': ({ form }) => form.setAttribute('tooldescription', 'New'),
  'no name': ({ form }) => form.removeAttribute('toolname'),
  'a new control': ({ form }) => form.insertAdjacentHTML('beforeend', '<input name=b>'),
  'a disabled button': ({ $ }) => ($('#go').disabled = true),
  'another button': ({ $ }) => $('#other').click(),
  'requestSubmit()': ({ form }) => form.requestSubmit(),
  'requestSubmit(), and then its removal': ({ form }) => [form.requestSubmit(), form.remove()],
  'requestSubmit(), and then a reset': ({ form }) => [form.requestSubmit(), form.reset()],
  'a click, and then its removal': ({ $, form }) => [$('#go').click(), form.remove()],
  'submit()': ({ form }) => {
    form.method = 'dialog';
    form.submit();
  },
  'a submit event from a script': ({ form }) => form.dispatchEvent(new SubmitEvent('submit', { cancelable: true })),
  'an invalid submit': ({ $ }) => {
    $('input').value = '';
    $('#go').click();
    $('input').value = 'mended';
  },
  'checkValidity()': ({ $, form }) => {
    $('input').value = '';
    form.checkValidity();
    $('input').value = 'mended';
  },
};

const interruptions = Object.entries(INTERRUPTIONS).flatMap(([name, action]) => [
  [`while a form waits for a person: ${name}`, during(WAITING, false, action)],
  [`while a form answers: ${name}`, during(WAITING.replace(TOOL, AUTO), true, action)],
]);

export default {
  ...Object.fromEntries(interruptions),

  async 'what an answer becomes'({ mountAnswering, attempt, call }) {
    const circular = {};
    circular.self = circular;
    const values = ['hi', '', undefined, null, 0, false, { a: [1] }, [], circular, () => {}, 1n, new Error('no')];
    for (const value of values) {
      await mountAnswering(`<form ${AUTO}></form>`, () => value);
      await attempt('call', () => call('f'));
    }
    await mountAnswering(`<form ${AUTO}></form>`, () => Promise.reject(new Error('no')));
    await attempt('rejection', () => call('f'));
  },

  async 'handlers that misuse the event'({ mount, attempt, call, settle, note }) {
    const respond = (event, ...values) => attempt('respondWith', () => event.respondWith(...values));
    let form;
    for (const [label, handler] of Object.entries({
      'only prevents': (event) => event.preventDefault(),
      'only responds': (event) => [respond(event, 1), event.preventDefault()],
      'responds twice': (event) => [event.preventDefault(), respond(event, 1), respond(event, 2)],
      'responds with nothing': (event) => [event.preventDefault(), respond(event)],
      'responds in a microtask': (event) => [event.preventDefault(), queueMicrotask(() => respond(event, 1))],
      'responds late': (event) => [event.preventDefault(), settle().then(() => respond(event, 1))],
      'stops the event': (event) => [event.preventDefault(), event.stopImmediatePropagation(), respond(event, 1)],
      'resets the form': (event) => [event.preventDefault(), respond(event, 1), event.target.reset()],
      'removes the form': (event) => [event.preventDefault(), respond(event, 1), event.target.remove()],
      'removes the form first': (event) => [event.preventDefault(), event.target.remove(), respond(event, 1)],
      'lets it through': () => {},
      'submits it itself': (event) => [event.preventDefault(), event.target.submit()],
      'submits it by the prototype': (event) => [
        event.preventDefault(),
        HTMLFormElement.prototype.submit.call(event.target),
      ],
      'responds, and submits it': (event) => [event.preventDefault(), respond(event, 1), event.target.submit()],
      'submits it late': (event) => [event.preventDefault(), settle().then(() => form.submit())],
    })) {
      form = await mount(`<dialog open><form ${AUTO} method=dialog></form></dialog>`);
      form.addEventListener('submit', handler);
      attempt(label, () => call('f'));
      await settle();
      await settle();
      note('open', document.querySelector('dialog').open);
    }
  },

  async "a person's submit, and the interface"({ mount, attempt, note }) {
    const form = await mount(`<form ${TOOL}></form>`);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      note('agentInvoked', event.agentInvoked);
      attempt('respondWith', () => event.respondWith(1));
    });
    form.requestSubmit();
    for (const name of ['agentInvoked', 'respondWith']) {
      note(name, Object.getOwnPropertyDescriptor(SubmitEvent.prototype, name));
    }
  },

  async 'which button submits'({ mountAnswering, noteFormEvents, attempt, call, settle, noteActive }) {
    noteFormEvents();
    for (const tool of [AUTO, TOOL]) {
      for (const buttons of [
        '',
        '<button type=button></button><button id=a disabled></button>',
        '<button id=a disabled></button><input id=b type=submit><button id=c></button>',
        '<input id=a type=image><button id=b></button>',
        '</form><button id=outside form=f></button>',
      ]) {
        const form = await mountAnswering(`<form id=f ${tool}>${buttons}</form>`);
        attempt(buttons, () => call('f'));
        await settle();
        noteActive();
        form.reset();
        await settle();
      }
    }
  },

  async 'invalid fields'({ mountAnswering, noteFormEvents, attempt, call, settle, noteActive }) {
    const fields =
      '<input name=a required><input name=b type=number max=1><input id=c required><input required><input name=d type=radio required><input name=d type=radio>';
    noteFormEvents();
    for (const html of [
      `<form ${AUTO}>${fields}</form>`,
      `<form ${AUTO} novalidate>${fields}</form>`,
      `<form ${AUTO}>${fields}<button formnovalidate></button></form>`,
      `<form ${AUTO} oninvalid="">${fields.replace('required', 'required oninvalid="return false"')}</form>`,
      `<form ${TOOL}>${fields}<button></button></form>`,
    ]) {
      await mountAnswering(html);
      attempt('call', () => call('f', { b: 2 }));
      await settle();
      noteActive();
    }
  },

  async 'a fill changes the form'({ mountAnswering, attempt, call, settle, noteActive, noteFormEvents }) {
    noteFormEvents();
    for (const tool of [AUTO, TOOL]) {
      for (const action of [
        (form) => form.insertAdjacentHTML('beforeend', '<input name=c>'),
        (form) => form.reset(),
        (form) => form.requestSubmit(),
        (form) => (form.querySelector('button').disabled = true),
      ]) {
        const form = await mountAnswering(`<form ${tool}><input name=a><input name=b><button></button></form>`);
        form.addEventListener('input', () => action(form), { once: true });
        attempt(String(action), () => call('f', { a: '1', b: '2' }));
        await settle();
        noteActive();
      }
    }
  },
};
