// Logs a tool's calls, and keeps the values of secret fields out of the log.
/** @import { Log } from './log.js' */
import { isSecretField, isSecretName, SECRET_MASK, secretNamesOf } from '../../common/secret-field.js';
import { describe, fromText, replaceValues, toText } from './describe.js';

/**
 * Chromium 150 passes no options.
 * @typedef {(input: unknown, options?: { signal?: AbortSignal }) => any} Execute
 */

/** @typedef {{ tool: string, inputSchema?: unknown }} Metered */

const SECRETS_KEPT = 100;

let lastCall = 0;
/**
 * The latest secret values, because a result or an error may repeat one under any name.
 * @type {Set<string>}
 */
const secrets = new Set();

/** @param {unknown} value */
function rememberSecret(value) {
  if (typeof value === 'object') for (const part of Object.values(value ?? {})) rememberSecret(part);
  else secrets.add(`${value}`);
  if (secrets.size > SECRETS_KEPT) secrets.delete(secrets.values().next().value ?? '');
}

function rememberSecretFields() {
  for (const field of globalThis.document?.querySelectorAll('input, textarea') ?? []) {
    if ('value' in field && field.value && isSecretField(field)) rememberSecret(field.value);
  }
}

/**
 * The keys of a tool's secrets that their names don't give away: what its schema marks `writeOnly`, at any depth, and
 * the secret fields of its form, if it comes from `useFormTool`.
 * @param {Partial<Metered>} about
 */
function secretKeysOf({ tool, inputSchema }) {
  /** @type {Set<string>} */
  const keys = new Set();
  JSON.stringify(fromText(toText(inputSchema)), (key, part) => {
    if (part?.writeOnly === true) keys.add(key);
    return part;
  });
  for (const form of globalThis.document?.forms ?? []) {
    if (Element.prototype.getAttribute.call(form, 'data-form-tool') !== tool) continue;
    // The field `card.number` is filled from the key `number` of an object.
    for (const name of secretNamesOf(form)) keys.add(name).add(name.replace(/.*\./, ''));
  }
  return keys;
}

/**
 * A text that holds JSON, as in a result's `content`, is opened too. A text without secrets comes back as it was.
 * @param {string} text
 * @param {Set<string>} secretKeys
 * @returns {string}
 */
function maskSecrets(text, secretKeys) {
  const value = /^\s*[[{]/.test(text) ? fromText(text) : text;
  if (typeof value === 'string') return replaceValues(text, secrets, SECRET_MASK);

  let hasSecret = false;
  const masked = JSON.stringify(value, (key, field) => {
    if (!field || field === true) return field;
    const isSecret = secretKeys.has(key) || isSecretName(key);
    if (isSecret) rememberSecret(field);
    else if (typeof field === 'object') return field;
    const shown = isSecret ? SECRET_MASK : maskSecrets(`${field}`, secretKeys);
    if (shown === `${field}`) return field;
    hasSecret = true;
    return shown;
  });
  return hasSecret ? masked : text;
}

/**
 * @param {unknown} value
 * @param {Partial<Metered>} [about] The tool whose input or result it is.
 */
export function describeWithoutSecrets(value, about = {}) {
  try {
    rememberSecretFields();
    const secretKeys = secretKeysOf(about);
    const text = toText(value);
    const masked = maskSecrets(text, secretKeys);
    // A secret may also stand earlier in the text than the field that gave it away.
    return describe(masked === text ? text : maskSecrets(masked, secretKeys));
  } catch {
    // The value is nested too deeply to search, and watching must not break the call.
    return SECRET_MASK;
  }
}

/**
 * Logs a tool's calls from inside `execute`, since a browser's own agent doesn't go through `executeTool`.
 * @param {Metered} about
 * @param {Execute} execute
 * @param {() => Pick<Log, 'append'>} currentLog
 * @returns {Execute}
 */
export function meterCalls(about, execute, currentLog) {
  const { tool } = about;
  return async (input, options) => {
    const log = currentLog();
    const call = ++lastCall;
    const noteCancel = () => log.append({ type: 'cancel', tool, call });
    options?.signal?.addEventListener('abort', noteCancel);
    log.append({ type: 'call', tool, call, input: describeWithoutSecrets(input, about) });
    try {
      const result = await execute(input, options);
      const outcome = result?.isError === true ? 'error' : 'ok';
      log.append({ type: 'result', tool, call, outcome, output: describeWithoutSecrets(result, about) });
      return result;
    } catch (error) {
      log.append({ type: 'result', tool, call, outcome: 'threw', output: describeWithoutSecrets(error) }, error);
      throw error;
    } finally {
      options?.signal?.removeEventListener('abort', noteCancel);
    }
  };
}
