// Each check varies one thing, so that one fault fails one check.
/** @import { AppFacts } from '../../../meter/types.ts' */
/** @import { Subject } from '../adapt.js' */
/** @import { CheckName, Fault } from '../protocol.js' */
/** @import { Rig } from './rig.js' */
import { describe } from '../../../meter/describe.js';
import { diagnose } from '../../../meter/diagnosis.js';
import { fieldOf } from '../field-of.js';
import { countNewWords, createListenedCart, findNewAlarm } from './reports.js';
import { CONTRACT, NEIGHBOUR } from './rig.js';

const RENDERS = 3;

/**
 * The changes that are made to the contract, one after the other.
 * @type {[keyof typeof CONTRACT, unknown][]}
 */
const CHANGES = [
  ['description', 'Lists the flights and the passengers in the cart.'],
  ['inputSchema', { type: 'object', properties: { currency: { type: 'string', enum: ['EUR', 'USD'] } } }],
  ['annotations', { ...CONTRACT.annotations, readOnlyHint: false }],
  ['annotations', { readOnlyHint: false, untrustedContentHint: false, consequentialHint: true }],
  ['annotations', { readOnlyHint: false, untrustedContentHint: false, consequentialHint: false }],
  ['title', 'Trip cart'],
  ['name', 'get_trip_cart'],
];

/** A hook whose arguments are the name, description, schema and `execute` is never given these. */
const OPTIONAL_FIELDS = ['title', 'annotations'];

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
 * Lists the parts of the contract that the listed tool lacks.
 * @param {unknown} listed
 * @param {Subject} subject
 */
function findDropped(listed, { getsWholeContract }) {
  const dropped = describe(fieldOf(listed, 'inputSchema')).includes('currency') ? [] : ['inputSchema'];
  if (!getsWholeContract) return dropped;
  if (!fieldOf(listed, 'title')) dropped.push('title');
  const hints = Object.keys(CONTRACT.annotations);
  const lost = hints.filter((hint) => !fieldOf(fieldOf(listed, 'annotations'), hint));
  return dropped.concat(lost.length === hints.length ? ['annotations'] : lost.map((hint) => `annotations.${hint}`));
}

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
    const cart = rig.createCart(subject, { hasNeighbour: true });
    await cart.mount();
    if (!(await rig.find()) || !(await rig.find(NEIGHBOUR.name))) return { kind: 'onlyOne' };
    for (let render = 0; render < RENDERS; render++) {
      await cart.addPassenger();
      const answer = await rig.call();
      if (answer.includes('freeSeats')) return { kind: 'mixedUp', detail: answer };
      if (!passengersIn(answer)) return { kind: 'noAnswer', detail: answer };
      const verdict = diagnose(rig.log.events, FACTS).findLast((finding) => 'screen' in finding);
      if (verdict?.kind !== 'fresh') return { kind: 'stale', count: cart.passengers, detail: answer };
    }
    const answer = await rig.call({ name: NEIGHBOUR.name });
    if (passengersIn(answer)) return { kind: 'mixedUp', detail: answer };
    if (!answer.includes('freeSeats')) return { kind: 'noAnswer', detail: answer };
  },

  async unmount(rig, subject) {
    const cart = rig.createCart(subject, { hasNeighbour: true });
    await cart.mount();
    const hadNeighbour = await rig.find(NEIGHBOUR.name);
    await cart.unmount();
    if (hadNeighbour && !(await rig.find(NEIGHBOUR.name))) return { kind: 'tookNeighbour' };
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
    const dropped = findDropped(await rig.find(), subject);
    if (dropped.length > 0) return { kind: 'dropped', detail: dropped.join(', ') };
    for (const [field, value] of CHANGES) {
      if (!subject.getsWholeContract && OPTIONAL_FIELDS.includes(field)) continue;
      const readField = async () => fieldOf(await rig.find(contract.name), field);
      const before = await readField();
      Object.assign(contract, { [field]: value });
      await cart.render(`change:${field}`);
      const after = await readField();
      if (!after || describe(after) === describe(before)) return { kind: 'unannounced', detail: field };
    }
    if (await rig.find(CONTRACT.name)) return { kind: 'oldName' };
  },

  // What a hook prints in a plain mount and unmount isn't StrictMode's doing, so that is heard first.
  async strict(rig, subject) {
    const plain = createListenedCart(rig, subject, { name: 'get_trip_state' });
    await plain.cart.mount();
    await plain.cart.unmount();
    const withoutStrictMode = plain.said();

    const { cart, said } = createListenedCart(rig, subject, { name: CONTRACT.name, strict: true });
    await cart.render('mount-strict');
    const alarm = findNewAlarm(said(), withoutStrictMode);
    if (!(await rig.find())) return findUnhandled(rig) ?? { kind: 'unlisted' };
    return findUnhandled(rig) ?? (alarm === undefined ? undefined : { kind: 'falseAlarm', detail: alarm });
  },

  // Two accepted mounts already differ in an id or a time. A refused one must differ by more than that.
  async refusal(rig, subject) {
    /** @param {string} name */
    async function mountAndListen(name) {
      const { cart, onError, said } = createListenedCart(rig, subject, { name });
      await cart.mount().catch(onError);
      return said();
    }
    const accepted = await mountAndListen('get_trip_state');
    const name = (await rig.find('get_trip_state'))?.name.replace('get_trip_state', CONTRACT.name) ?? CONTRACT.name;
    const acceptedAgain = await mountAndListen('get_fare_quote');
    rig.log.append({ type: 'action', action: 'take-name', during: false });
    await rig.modelContext.registerTool({ ...CONTRACT, name, execute() {} });
    const refused = await mountAndListen(CONTRACT.name);
    if (countNewWords(refused, accepted) <= countNewWords(acceptedAgain, accepted)) return { kind: 'swallowed' };
  },

  async signal(rig, subject) {
    /** @type {unknown[]} */
    let received = [];
    /** @param {unknown[]} args */
    function execute(...args) {
      received = args;
      return new Promise(() => {});
    }
    await rig.createCart(subject, { fields: () => ({ execute }) }).mount();
    const caller = new AbortController();
    await rig.call({ input: { currency: 'EUR' }, signal: caller.signal });
    rig.log.append({ type: 'action', action: 'cancel', during: true });
    await rig.step(() => caller.abort());
    const [input, options] = received;
    const signal = fieldOf(options, 'signal');
    if (!(signal instanceof AbortSignal)) return { kind: options instanceof AbortSignal ? 'bareSignal' : 'noSignal' };
    if (!signal.aborted) return { kind: 'otherSignal' };
    if (fieldOf(input, 'currency') !== 'EUR') return { kind: 'noInput', detail: describe(input) };
  },

  async absent(rig, subject) {
    const cart = rig.createCart(subject);
    await cart.mount();
    await cart.addPassenger();
    await cart.unmount();
    return findUnhandled(rig);
  },
};
