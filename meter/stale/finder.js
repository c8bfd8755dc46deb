// Finds stale tools from outside the app. A look asks each tool, has the latest render supply its handler, and asks again.
/** @import { Meter } from '../meter.js' */
/** @import { Answer, Meterable } from '../types.ts' */
/** @import { Effect, Freshness, Obstacle, Offer, Owner, Renderer } from './types.ts' */
import { describe } from '../describe.js';
import { judgeAnswers } from '../diagnosis.js';
import { ask, inputFrom } from './ask.js';
import { effectAt, hasSameDeps, nameOf, readTree } from './fibers.js';
import { followOffers } from './offers.js';
import { findHolders } from './owners.js';
import { isDevelopmentBuild } from './renderers.js';
import { createRenewal } from './renew.js';

/** @typedef {ReturnType<typeof attachStaleFinder>} StaleFinder */

/**
 * One tool on its way through a look.
 * @typedef {object} Trial
 * @property {Offer} offer
 * @property {Owner} owner
 * @property {string} input
 * @property {Offer['execute']} execute The handler that was in use when the look began.
 * @property {number} renewals The offer's count when the look began.
 * @property {Effect} [effect] The effect that registers the tool, as it was when the look began. The look runs it again.
 * @property {Record<'before' | 'latest' | 'after', Answer[]>} answers
 * @property {boolean} [timedOut]
 * @property {string} [site]
 */

/** A suspect is asked this many more times on each side, so that a random answer doesn't pass for a stale one. */
const CONFIRMING_CALLS = 3;

/** `watchTools` and the inspector may both watch one context. Their finders are listed on it under this key. */
const FINDERS = Symbol.for('webmcp-lab.stale-finders');

/** @param {Freshness} freshness */
const isMissed = (freshness) => freshness.verdict === 'unjudged' && freshness.obstacle === 'unseen';

/**
 * @param {Trial[]} trials
 * @param {keyof Trial['answers']} phase
 * @param {number} times
 */
async function askAll(trials, phase, times) {
  /** @param {Trial} trial */
  async function askOne(trial) {
    const answers = await ask(phase === 'latest' ? trial.offer.execute : trial.execute, trial.input, times);
    if (answers) trial.answers[phase].push(...answers);
    else trial.timedOut = true;
  }
  await Promise.all(trials.filter(({ timedOut }) => !timedOut).map(askOne));
}

/**
 * The app's state may change during a look. An effect that has run again for that reason has replaced its own handler,
 * and the one that it replaced mustn't be held against it.
 * @param {Trial[]} trials
 */
function followOwnChanges(trials) {
  const { committed } = readTree(trials.map(({ owner }) => owner.fiber));
  for (const trial of trials) {
    const { effect, owner, offer } = trial;
    if (effect && !hasSameDeps(effect, effectAt(committed(owner.fiber), owner.hookIndex)))
      trial.execute = offer.execute;
  }
}

/**
 * @param {Trial} trial
 * @returns {Freshness}
 */
function conclude({ offer, owner, site, answers, timedOut, effect, renewals }) {
  const about = { tool: offer.name, component: nameOf(owner.fiber), site };
  const verdict = timedOut ? 'no-answer' : judgeAnswers(answers);
  if (verdict === 'stale') {
    const [answer, latestAnswer] = [describe(answers.before[0]?.output), describe(answers.latest[0]?.output)];
    return { ...about, verdict, answer, latestAnswer };
  }
  if (verdict !== 'fresh') return { ...about, verdict: 'unjudged', obstacle: verdict };
  if (effect && offer.renewals === renewals) return { ...about, verdict: 'unjudged', obstacle: 'not-repeated' };
  return { ...about, verdict };
}

/**
 * @param {Meterable} modelContext
 * @param {Meter} meter It must be attached to `modelContext` already.
 * @param {Renderer[]} renderers From `followRenderers`.
 */
export function attachStaleFinder(modelContext, meter, renderers) {
  const findRenderer = () => renderers.find(isDevelopmentBuild);
  const offers = followOffers(modelContext, meter, findRenderer);
  /**
   * A look cures a tool whose effect it runs again. The finding stands until the app itself registers the tool anew.
   * @type {WeakMap<Offer, Freshness>}
   */
  const cured = new WeakMap();
  /** @type {Promise<unknown>} */
  let latestLook = Promise.resolve();

  /** @returns {Obstacle} */
  const whyNoRenderer = () => (renderers.length > 0 ? 'production' : 'no-react');

  /**
   * Returns a function that gives a tool's trial, or the reason why it can't have one.
   * @param {Map<string, Offer>} offered
   */
  function prepareTrials(offered) {
    const tree = readTree([...offered.values()].flatMap(({ owner }) => owner?.fiber ?? []));
    // A fiber doesn't say which copy of React it belongs to, so with several copies none is searched.
    const holders = findHolders(renderers.filter(isDevelopmentBuild).length === 1 ? tree.fibers : []);

    /**
     * @param {string} name
     * @returns {Trial | Obstacle}
     */
    return (name) => {
      const offer = offered.get(name);
      if (!offer) return 'unseen';
      if (!offer.contract.annotations?.readOnlyHint) return 'writes';
      const owner = offer.owner ?? holders.get(name);
      const fiber = owner && tree.committed(owner.fiber);
      if (!fiber || owner.hookIndex === undefined) return 'no-owner';
      const input = offers.inputs.get(name) ?? inputFrom(offer.contract.inputSchema);
      if (input === undefined) return 'needs-input';
      const { execute, renewals } = offer;
      const effect = effectAt(fiber, owner.hookIndex);
      return { offer, owner, input, execute, renewals, effect, answers: { before: [], latest: [], after: [] } };
    };
  }

  /**
   * Asks the handlers that the latest render gives.
   * @param {Renderer} renderer
   * @param {{ isRendering: boolean }} hold
   * @param {Trial[]} trials
   * @param {number} times
   */
  async function askLatest(renderer, hold, trials, times) {
    if (trials.length === 0) return;
    const owners = trials.map(({ owner }) => owner);
    const renewal = createRenewal(renderer, owners);
    try {
      hold.isRendering = true;
      const siteOf = await renewal.begin();
      hold.isRendering = false;
      for (const trial of trials) trial.site ??= siteOf(trial.owner);
      await askAll(trials, 'latest', times);
    } finally {
      hold.isRendering = true;
      await renewal.end();
      hold.isRendering = false;
    }
  }

  /**
   * @param {Trial} trial
   * @returns {Freshness}
   */
  function report(trial) {
    const found = conclude(trial);
    if (found.verdict !== 'stale') return cured.get(trial.offer) ?? found;
    if (trial.offer.renewals > trial.renewals) cured.set(trial.offer, found);
    return found;
  }

  /**
   * @param {string[]} names
   * @returns {Promise<Freshness[]>}
   */
  async function lookNow(names) {
    const renderer = findRenderer();
    if (!renderer) return names.map((tool) => ({ tool, verdict: 'unjudged', obstacle: whyNoRenderer() }));

    const hold = offers.hold();
    try {
      const prepare = prepareTrials(hold.offers);
      const prepared = names.map((tool) => ({ tool, trial: prepare(tool) }));
      const trials = prepared.flatMap(({ trial }) => (typeof trial === 'string' ? [] : trial));
      await askAll(trials, 'before', 2);
      await askLatest(renderer, hold, trials, 1);

      const suspects = trials.filter(({ answers, timedOut }) => !timedOut && judgeAnswers(answers) === 'stale');
      await askLatest(renderer, hold, suspects, CONFIRMING_CALLS);
      followOwnChanges(suspects);
      await askAll(suspects, 'after', CONFIRMING_CALLS);
      return prepared.map(({ tool, trial }) =>
        typeof trial === 'string' ? { tool, verdict: 'unjudged', obstacle: trial } : report(trial),
      );
    } finally {
      offers.release();
    }
  }

  /** @param {string[]} names */
  function lookInTurn(names) {
    const look = latestLook.then(() => lookNow(names));
    latestLook = look.catch(() => {});
    return look;
  }

  /** @type {Set<typeof lookInTurn>} */
  const finders = Reflect.get(modelContext, FINDERS) ?? new Set();
  Reflect.set(modelContext, FINDERS, finders.add(lookInTurn));

  return {
    /** Says why no tool of this page can be judged, if that is so. */
    findPageObstacle: () => (findRenderer() ? undefined : whyNoRenderer()),

    /**
     * Judges the tools that the page lists.
     * @param {() => Promise<{ name: string }[]>} listTools
     */
    async look(listTools) {
      let names = (await listTools()).map(({ name }) => name);
      /** @type {Map<string, Freshness>} */
      const found = new Map();
      // The newest finder is nearest to the app, so its look shows in no meter. An older one judges what it missed.
      for (const lookAt of [...finders].reverse()) {
        for (const freshness of await lookAt(names)) found.set(freshness.tool, freshness);
        names = [...found.values()].filter(isMissed).map(({ tool }) => tool);
      }
      return [...found.values()];
    },

    detach() {
      finders.delete(lookInTurn);
      offers.detach();
    },
  };
}
