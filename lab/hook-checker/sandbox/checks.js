// Each check varies one thing, so that one fault fails one check.
/** @import { AppFacts } from '../../../meter/types.ts' */
/** @import { CheckName, Fault } from '../protocol.js' */
/** @import { Rig, Subject } from './rig.js' */
import { describe } from '../../../meter/describe.js';
import { diagnose } from '../../../meter/diagnosis.js';
import { fieldOf } from './field-of.js';
import { CONTRACT } from './rig.js';

const RENDERS = 3;

const NEW_CONTRACT = {
  description: 'Lists the flights and the passengers in the cart.',
  inputSchema: { type: 'object', properties: { currency: { type: 'string', enum: ['EUR', 'USD'] } } },
  annotations: { readOnlyHint: false },
  title: 'Trip cart',
  name: 'get_trip_cart',
};

/**
 * A hook may wrap the result, as MCP content for instance, so this looks for the figure anywhere in it.
 * @param {string} answer
 */
const passengersIn = (answer) => answer.match(/passengers\W+(\d+)/)?.[1];

/** @type {AppFacts} */
const FACTS = {
  strict: false,
  soleTool: CONTRACT.name,
  agrees: ({ output }, screen) => Number(passengersIn(output)) === fieldOf(screen, 'passengers'),
};

/**
 * @param {Rig} rig
 * @param {ReturnType<Rig['createCart']>} cart
 * @returns {Promise<Fault | undefined>}
 */
async function renderQuietly({ log }, cart) {
  await cart.mount();
  const atMount = { aborts: log.counts.aborts, findings: diagnose(log.events, FACTS).length };
  for (let render = 0; render < RENDERS; render++) await cart.addPassenger();
  const findings = diagnose(log.events, FACTS).slice(atMount.findings);
  // The hook got the same contract in every render, so a changed or a duplicate registration is as needless as churn.
  const count = findings.filter(({ kind }) => kind === 'churn' || kind === 'changed' || kind === 'refused').length;
  if (count > 0) return { kind: 'registeredAgain', count };
  if (log.counts.aborts > atMount.aborts) return { kind: 'unlisted' };
}

/**
 * @param {Rig} rig
 * @returns {Fault | undefined}
 */
function findUnhandled({ log }) {
  const unhandled = diagnose(log.events, FACTS).flatMap((finding) =>
    finding.kind === 'unhandled-rejection' ? [finding] : [],
  );
  return unhandled[0] && { kind: 'unhandled', count: unhandled.length, detail: unhandled[0].reason };
}

/** @type {Record<CheckName, (rig: Rig, subject: Subject) => Promise<Fault | undefined>>} */
export const CHECKS = {
  renders: (rig, subject) => renderQuietly(rig, rig.createCart(subject)),

  async latest(rig, subject) {
    const cart = rig.createCart(subject);
    await cart.mount();
    for (let render = 0; render < RENDERS; render++) {
      await cart.addPassenger();
      const answer = await rig.call();
      if (!passengersIn(answer)) return { kind: 'noAnswer', detail: answer };
      const verdict = diagnose(rig.log.events, FACTS).findLast((finding) => 'screen' in finding);
      if (verdict?.kind !== 'fresh') return { kind: 'stale', count: cart.passengers, detail: answer };
    }
  },

  async unmount(rig, subject) {
    const cart = rig.createCart(subject);
    await cart.mount();
    await cart.unmount();
    if (await rig.find()) return { kind: 'stillListed' };
  },

  inline(rig, subject) {
    const execute = () => 'The same function in every render.';
    return renderQuietly(rig, rig.createCart(subject, { fields: () => ({ ...structuredClone(CONTRACT), execute }) }));
  },

  async contract(rig, subject) {
    const contract = { ...CONTRACT };
    const cart = rig.createCart(subject, { fields: () => contract });
    await cart.mount();
    for (const [field, value] of Object.entries(NEW_CONTRACT)) {
      const readField = async () => fieldOf(await rig.find(contract.name), field);
      const before = await readField();
      // A hook needn't take a title or annotations.
      if (!before && (field === 'title' || field === 'annotations')) continue;
      Object.assign(contract, { [field]: value });
      await cart.render(`change:${field}`);
      const after = await readField();
      if (!after || describe(after) === describe(before)) return { kind: 'unannounced', detail: field };
    }
    if (await rig.find(CONTRACT.name)) return { kind: 'oldName' };
  },

  async strict(rig, subject) {
    await rig.createCart(subject, { strict: true }).mount();
    return findUnhandled(rig) ?? ((await rig.find()) ? undefined : { kind: 'unlisted' });
  },

  // A hook can report a refusal in many ways. So this mounts an accepted tool and a refused one, and compares the
  // output.
  async refusal(rig, subject) {
    /** @param {string} name */
    async function mountAndListen(name) {
      const onError = (/** @type {unknown} */ error) => rig.messages.push(describe(error));
      const cart = rig.createCart(subject, { fields: () => ({ name, onError }) });
      await cart.mount().catch(onError);
      return [...rig.messages.splice(0), describe(cart.returned)].map((message) => message.replaceAll(name, ''));
    }
    const whenAccepted = await mountAndListen('get_trip_state');
    const name = (await rig.find('get_trip_state'))?.name.replace('get_trip_state', CONTRACT.name) ?? CONTRACT.name;
    rig.log.append({ type: 'action', action: 'take-name', during: false });
    await rig.modelContext.registerTool({ ...CONTRACT, name, execute() {} });
    const whenRefused = await mountAndListen(CONTRACT.name);
    if (whenRefused.every((message) => whenAccepted.includes(message))) return { kind: 'swallowed' };
  },

  async signal(rig, subject) {
    /** @type {unknown} */
    let received;
    let receivedInput = '';
    /**
     * @param {unknown} input
     * @param {unknown} options
     */
    function execute(input, options) {
      receivedInput = describe(input);
      received = fieldOf(options, 'signal') ?? options;
      return new Promise(() => {});
    }
    await rig.createCart(subject, { fields: () => ({ execute }) }).mount();
    const caller = new AbortController();
    await rig.call({ input: { currency: 'EUR' }, signal: caller.signal });
    rig.log.append({ type: 'action', action: 'cancel', during: true });
    await rig.step(() => caller.abort());
    if (!(received instanceof AbortSignal)) return { kind: 'noSignal' };
    if (!received.aborted) return { kind: 'otherSignal' };
    if (!receivedInput.includes('EUR')) return { kind: 'noInput', detail: receivedInput };
  },

  async absent(rig, subject) {
    const cart = rig.createCart(subject);
    await cart.mount();
    await cart.addPassenger();
    await cart.unmount();
    return findUnhandled(rig);
  },
};
