// Fetches what tools need besides the code for calls: the JSON Schema validator, and the provider's dialog. That
// happens before the first call, since by then the page may be offline, or a deploy may have removed the files.
/** @import { Owner } from '../owners.js' */
/** @import { AnyToolSpec, Prompts, ToolContract } from '../types.ts' */
/** @import { Call } from './types.ts' */

import { createDownload } from '../download.js';
import { NO_INPUT, sameJson } from '../json.js';
import { hasLibrary, loadLibrary } from '../schema/json-schema.js';

const downloadValidator = createDownload('validator', loadLibrary);
/**
 * Set while the validator is on its way. Every call waits for it, so that none overtakes another.
 * @type {Promise<unknown> | undefined}
 */
let validatorOnItsWay;
/** @type {WeakMap<object, ReturnType<typeof createDownload>>} */
const dialogDownloads = new WeakMap();
/** What has been fetched ahead. If that failed, only a call that needs it tries again. */
const prefetched = new WeakSet();

/**
 * A Standard Schema validates by itself.
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} spec
 */
const lacksValidator = ({ inputSchema, outputSchema }, spec) =>
  !hasLibrary() &&
  Boolean(
    (inputSchema && !spec.schema?.['~standard'] && !sameJson(inputSchema, NO_INPUT)) ||
      (outputSchema && !spec.outputSchema?.['~standard']),
  );

/**
 * Returns a promise if the tool needs the validator, and that isn't here yet.
 * @param {ToolContract} contract
 * @param {Pick<AnyToolSpec, 'schema' | 'outputSchema'>} spec
 */
export function loadValidator(contract, spec) {
  if (!lacksValidator(contract, spec)) return;
  const download = downloadValidator(contract.name);
  validatorOnItsWay ??= download.catch(() => {}).then(() => (validatorOnItsWay = undefined));
  return validatorOnItsWay.then(() => download);
}

/**
 * Returns a promise if a provider's dialog would show the prompt.
 * @param {Prompts} prompts
 * @param {string} name
 */
export function loadDialog(prompts, name) {
  const start = prompts.getDialogLoader();
  if (!start) return;
  const download = dialogDownloads.get(start) ?? createDownload('dialog', start);
  dialogDownloads.set(start, download);
  return download(name);
}

/**
 * The step of a call that waits for the validator.
 * @param {Call} call
 */
export const load = ({ owner }) =>
  loadValidator(owner.contract, owner.spec) ?? validatorOnItsWay?.then(() => undefined);

/**
 * @param {{ contract: ToolContract, spec?: Owner['spec'] }[]} tools
 * @param {Prompts} prompts
 */
export function prefetch(tools, prompts) {
  /** @type {(key: object | undefined, start: () => Promise<unknown> | undefined) => void} */
  function once(key, start) {
    if (!key || prefetched.has(key)) return;
    prefetched.add(key);
    start()?.catch(() => {});
  }
  for (const { contract, spec = {} } of tools) {
    if (lacksValidator(contract, spec)) once(loadLibrary, () => loadValidator(contract, spec));
    if (contract.mutation) once(prompts.getDialogLoader(), () => loadDialog(prompts, contract.name));
  }
}
