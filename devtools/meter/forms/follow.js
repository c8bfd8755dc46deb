// Logs form tools. No `registerTool` call announces them, so the page's forms are compared with the browser's list.
/** @import { Log } from '../log.js' */
/** @import { Meter } from '../meter.js' */
import { isSecretField } from '../../../common/secret-field.js';
import { builtIn, findForms } from '../../../shim/dom.js';
import { inputOf } from '../../../shim/input.js';
import { meterCalls } from '../calls.js';
import { describe, toText } from '../describe.js';
import { nextTask } from '../settling.js';
import { answerTo, isAgentSubmit } from './agent-submit.js';

const TOOL_NAME = /^[\w.-]{1,128}$/;

/**
 * The name under which a form asks to be a tool. It is empty if the form doesn't, or has left the page.
 * @param {HTMLFormElement} form
 */
const toolNameOf = (form) => (form.isConnected && builtIn(form).getAttribute('toolname')) || '';

/** @typedef {ReturnType<typeof followForms>} FormFollower */

/**
 * @typedef {object} ListedContract
 * @property {string} name
 * @property {string} [title]
 * @property {string} [description]
 * @property {Record<string, any>} [inputSchema]
 */

/**
 * A form that is a tool now.
 * @typedef {object} FormTool
 * @property {HTMLFormElement} form
 * @property {{ tool: string, registration: number }} id
 * @property {ListedContract} contract
 * @property {Log} log The log that has its registration, and so gets its withdrawal.
 * @property {() => boolean} hasLeftRoute
 */

/**
 * @param {Meter} meter
 * @param {{ list(): Promise<ListedContract[]>, subscribe(listener: () => void): () => void }} listing
 * What the page offers, in one shape on every browser. `pageTools` gives this.
 */
export function followForms(meter, listing) {
  /**
   * The forms that are tools now, by name.
   * @type {Map<string, FormTool>}
   */
  const tools = new Map();
  /**
   * The tools whose form was swapped for another of the same name, until the browser lists the new one.
   * @type {Map<string, FormTool>}
   */
  const swapped = new Map();
  /**
   * Each form that has been noticed, and why the browser refuses it, if it does.
   * @type {WeakMap<HTMLFormElement, string | undefined>}
   */
  const refusals = new WeakMap();
  const listening = new AbortController();
  const lightForms = document.getElementsByTagName('form');

  /**
   * @param {HTMLFormElement} form
   * @param {string} name
   * @param {ListedContract} contract
   * @param {FormTool} [replaced]
   * @returns {FormTool}
   */
  function logRegistration(form, name, contract, replaced) {
    const id = { tool: describe(name), registration: meter.nextRegistration() };
    const tool = { form, id, contract, log: meter.log, hasLeftRoute: meter.noteRoute() };
    const facts = {
      replaces: replaced?.id.registration ?? 0,
      ...(replaced?.hasLeftRoute() && { navigated: true }),
    };
    tool.log.append({ type: 'register', ...id, contract: toText(contract), ...facts, form: true });
    return tool;
  }

  /** @param {FormTool} tool */
  function withdraw({ id, log }) {
    tools.delete(id.tool);
    log.append({ type: 'abort', ...id, form: true });
  }

  /** A browser withdraws a form's tool at once, so a form that is here now arrived in the same task. */
  function withdrawRemoved() {
    for (const [name, tool] of tools) {
      if (toolNameOf(tool.form) === name) continue;
      withdraw(tool);
      if ([...lightForms].some((form) => toolNameOf(form) === name)) swapped.set(name, tool);
    }
    for (const name of swapped.keys()) {
      if (![...lightForms].some((form) => toolNameOf(form) === name)) swapped.delete(name);
    }
  }

  /**
   * The browser refuses a form without a word, so its rules are repeated here.
   * @param {HTMLFormElement} form
   * @param {string} name
   * @param {boolean} isTakenByScript
   */
  function whyRefused(form, name, isTakenByScript) {
    if (builtIn(form).getAttribute('tooldescription') === null)
      return 'The form has a toolname, but no tooldescription.';
    if (!TOOL_NAME.test(name)) return 'The form has an invalid tool name.';
    const owner = tools.get(name)?.form;
    if (owner ? owner !== form : isTakenByScript) return "The form's toolname is a duplicate.";
  }

  /**
   * @param {HTMLFormElement} form
   * @param {Map<string, ListedContract>} listed
   * @param {Set<string>} registered
   */
  function compare(form, listed, registered) {
    const name = toolNameOf(form);
    // Some polyfills pass each form to `registerTool`, where the meter has logged it already.
    if (registered.has(name) && listed.get(name)?.description === builtIn(form).getAttribute('tooldescription')) {
      return void refusals.set(form, undefined);
    }
    const reason = whyRefused(form, name, registered.has(name));
    const contract = reason ? undefined : listed.get(name);
    const known = tools.get(name)?.form === form ? tools.get(name) : undefined;
    if (known && toText(known.contract) === toText(contract)) return;

    if (known) withdraw(known);
    if (contract) {
      tools.set(name, logRegistration(form, name, contract, known ?? swapped.get(name)));
      swapped.delete(name);
      // A submit event doesn't leave its shadow tree.
      form.getRootNode().addEventListener('submit', logCall, { capture: true, signal: listening.signal });
    } else if (reason && reason !== refusals.get(form)) {
      const { id, log } = logRegistration(form, name, { name });
      log.append({ type: 'rejection', ...id, reason, refused: true });
    }
    refusals.set(form, reason);
  }

  /** @param {Event} event */
  function logCall(event) {
    const tool = [...tools.values()].find(({ form }) => form === event.target);
    if (!tool || !isAgentSubmit(event)) return;
    const call = meterCalls(
      tool.id,
      () => answerTo(event),
      () => meter.log,
    );
    call(inputOf(tool.form, tool.contract.inputSchema?.properties ?? {})).catch(() => {});
  }

  async function compareAll() {
    withdrawRemoved();
    const forms = findForms().filter(toolNameOf);
    if (forms.length === 0) return;
    // An old polyfill can't list its tools, and has no form tools either.
    const contracts = await listing.list().catch(() => []);
    if (listening.signal.aborted) return;
    const listed = new Map(
      contracts.map(({ name, title, description, inputSchema }) => [name, { name, title, description, inputSchema }]),
    );
    const registered = meter.registeredNames();
    withdrawRemoved();
    for (const form of forms.filter(toolNameOf)) compare(form, listed, registered);
  }

  let latest = Promise.resolve();
  let isQueued = false;

  /** Resolves once the log has caught up with the forms. Requests that come close together share one comparison. */
  function refresh() {
    if (isQueued) return latest;
    isQueued = true;
    // The browser reads a changed form in a later task.
    latest = latest.then(nextTask).then(() => {
      isQueued = false;
      return compareAll();
    });
    return latest;
  }

  const observer = new MutationObserver((records) => {
    withdrawRemoved();
    const hasNewForm = [...lightForms].some((form) => toolNameOf(form) && !refusals.has(form));
    if (hasNewForm || records.some(({ type }) => type === 'attributes')) refresh();
  });
  observer.observe(document, { subtree: true, childList: true, attributeFilter: ['toolname', 'tooldescription'] });
  // A change that no `registerTool` call accounts for may be a form's. One that comes amid others is noticed by the last.
  const unsubscribe = listing.subscribe(() => meter.wasLastChangeUnexpected() && refresh());
  if (lightForms.length > 0) refresh();
  // A click on "show password" makes a text field of it. A field that was seen as a password before then stays secret.
  const notePasswords = () => document.querySelectorAll('input[type=password]').forEach(isSecretField);
  addEventListener('click', notePasswords, { capture: true, signal: listening.signal });

  return {
    refresh,
    /** @type {ReadonlyMap<string, FormTool>} */
    tools,
    stop() {
      observer.disconnect();
      unsubscribe();
      listening.abort();
      tools.clear();
    },
  };
}
