import { TOOL } from '../recorder.js';

export default {
  async 'which forms are tools'({ mount, list, note }) {
    for (const attributes of [
      TOOL,
      `${TOOL} tooltitle=T toolautosubmit`,
      'toolname=f',
      'tooldescription=D',
      'toolname=f tooldescription=""',
      'toolname="" tooldescription=D',
      'toolname=" f " tooldescription=D',
    ]) {
      await mount(`<form ${attributes}></form><div ${TOOL}></div>`);
      note(attributes, await list());
    }
  },

  async 'a form comes, moves and goes'({ $, change, names, note }) {
    const html = `<div><form ${TOOL}><input name=a></form></div>`;
    await change('added', () => (document.body.innerHTML = html));
    const form = $('form');
    await change('moved', () => document.body.append(form));
    await change('replaced by its twin', () => (document.body.innerHTML = html));
    await change('removed with its parent', () => $('div').remove());
    await change('added and removed', () => document.body.appendChild(form).remove());
    document.body.append(form);
    note('listed in the task that added it', await names());
  },

  async "a form's attributes change"({ mount, change }) {
    const form = await mount('<form><input name=a></form>');
    const set = (name, value) => change(`${name}=${value}`, () => form.setAttribute(name, value));
    await set('toolname', 'f');
    await set('tooldescription', 'D');
    await set('tooldescription', 'D');
    await set('tooldescription', 'E');
    await set('tooltitle', 'T');
    await set('toolautosubmit', '');
    await set('toolautosubmit', 'false');
    await set('class', 'c');
    await set('toolname', 'not legal');
    await set('toolname', 'g');
    await change('no description', () => form.removeAttribute('tooldescription'));
  },

  async "a form's controls change"({ $, mount, change }) {
    const form = await mount(`<form id=f ${TOOL}><fieldset><input name=a></fieldset></form>`);
    const input = $('input');
    for (const [name, value] of Object.entries({
      name: 'b',
      required: '',
      class: 'c',
      pattern: 'p',
      'aria-description': 'A',
      toolparamdescription: 'D',
      type: 'number',
      step: '2',
      value: '1',
      min: '2',
      max: '4',
      readonly: '',
    })) {
      await change(name, () => input.setAttribute(name, value));
    }
    await change('typed', () => (input.value = '3'));
    await change('added', () => $('fieldset').insertAdjacentHTML('beforeend', '<input name=c><input name=d>'));
    await change('removed', () => $('[name=d]').remove());
    await change('text added', () => form.append('text'));
    await change('added outside', () => form.insertAdjacentHTML('afterend', '<input name=e form=f>'));
    await change('renamed outside', () => ($('[name=e]').name = 'g'));
    await change('disowned', () => (form.id = 'other'));
    await change('owned again', () => $('[name=g]').setAttribute('form', 'other'));
    await change('removed outside', () => $('[name=g]').remove());
    await change('changed and changed back', () => {
      $('[name=c]').required = true;
      $('[name=c]').required = false;
    });
  },

  async 'changes that Chromium may miss'({ $, mount, change }) {
    const html = `<fieldset><form ${TOOL}>T
      <fieldset><label for=s>L</label><select id=s name=s><option>1</select></fieldset></form></fieldset>`;
    const addOption = () => $('select').add(new Option('2'));
    for (const [label, action] of Object.entries({
      'a new option': addOption,
      "an option's value": () => ($('option').value = 'x'),
      "a label's text": () => ($('label').textContent = 'M'),
      "a label's target": () => ($('label').htmlFor = 'other'),
      'a disabled fieldset': () => ($('form fieldset').disabled = true),
      'a disabled fieldset around the form': () => ($('fieldset').disabled = true),
      'an option, and a class on the form': () => [addOption(), $('form').classList.add('c')],
      'an option, and a class on a control': () => [addOption(), $('select').classList.add('c')],
      "an option, and the form's text": () => [addOption(), $('form').firstChild.appendData('U')],
    })) {
      await mount(html);
      await change(label, action);
    }
  },

  async 'two tools want one name'({ $, mount, change, attempt, register }) {
    await mount(`<form id=one ${TOOL}><input name=one></form><form id=two ${TOOL}><input name=two></form>`);
    await change('both', () => {});
    await attempt('a script takes the name', () => register('f'));
    await change('the first goes', () => $('#one').remove());
    await change('the second changes', () => ($('input').required = true));
    await mount('');
    const registration = await register('f');
    await change('a form after a script', () => (document.body.innerHTML = `<form ${TOOL}></form>`));
    await mount('');
    registration.abort();
  },
};
