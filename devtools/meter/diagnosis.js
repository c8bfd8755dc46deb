// Decides what counts as churn, a stale answer, a leak, an unhandled rejection and a refusal.
/** @import { AppFacts, EventOf, Finding, LogEvent, Orphaned, RegistrationVerdict } from './types.ts' */
import { fromText } from './describe.js';

/**
 * @typedef {object} Registration
 * @property {number} id
 * @property {string} contract
 * @property {number} repeats How many times in a row this contract had been registered before.
 * @property {number} step The step in which it was registered. A step begins with an action, a commit or a call.
 * @property {boolean} [isRefused]
 * @property {number} [abortedInStep]
 */

/** A tool has leaked if it is still registered this long after its last owner has unmounted. */
export const LEAK_PATIENCE_MS = 1000;

const BEGINS_A_STEP = ['action', 'commit', 'call'];

/**
 * Returns a function that judges a log's events. Call it with each one, in order.
 * @param {AppFacts} [app]
 * @returns {(event: LogEvent | Orphaned) => Finding | undefined}
 */
export function createDiagnosis({ strict, agrees } = {}) {
  /** @type {Map<number, Registration>} */
  const live = new Map();
  /**
   * Each tool's latest aborted registration, until the tool is registered again.
   * @type {Map<string, Registration>}
   */
  const lastAborted = new Map();
  /** @type {Map<number, { isCancelled?: boolean, closure?: EventOf<'closure'>, screen: unknown }>} */
  const runningCalls = new Map();
  let lastCall = 0;
  let step = 0;
  /** @type {unknown} */
  let screen;

  /**
   * Returns the registration that a new one immediately replaces. A tool that was removed and came back later has none.
   * @param {EventOf<'register'>} event
   */
  function findReplaced({ tool, replaces, navigated }) {
    const candidate = lastAborted.get(tool);
    // A page that says whether StrictMode is on also logs the app's steps, which are more reliable than task
    // boundaries.
    if (strict !== undefined) return candidate?.abortedInStep === step ? candidate : undefined;
    return candidate?.id === replaces && !navigated ? candidate : undefined;
  }

  /**
   * @param {string} contract
   * @param {Registration | undefined} replaced
   * @returns {RegistrationVerdict}
   */
  function judgeRegistration(contract, replaced) {
    if (!replaced) return 'first';
    if (replaced.contract !== contract) return 'changed';
    if (strict === undefined) return replaced.repeats === 0 ? 'excused' : 'churn';
    return strict && replaced.step === step ? 'rehearsal' : 'churn';
  }

  /**
   * @param {EventOf<'register'>} event
   * @returns {Finding}
   */
  function register(event) {
    const { tool, registration, contract } = event;
    const replaced = findReplaced(event);
    lastAborted.delete(tool);
    const repeats = replaced?.contract === contract ? replaced.repeats + 1 : 0;
    live.set(registration, { id: registration, contract, repeats, step });
    return { kind: judgeRegistration(contract, replaced), tool, registration, replaces: replaced?.id };
  }

  /**
   * @param {EventOf<'result'>} event
   * @returns {Finding | undefined}
   */
  function judgeResult({ tool, call, outcome, output }) {
    const { isCancelled, closure, screen } = runningCalls.get(call) ?? {};
    runningCalls.delete(call);
    // A cancelled call is expected to throw, so that isn't a finding.
    if (outcome === 'threw') return isCancelled ? undefined : { kind: 'hidden-error', tool, call, reason: output };

    const isRight = outcome === 'ok' ? agrees?.({ tool, output }, screen) : undefined;
    if (isRight === undefined) return undefined;
    const isFromLatestRender = closure && closure.render >= closure.latestRender;
    return { kind: isRight ? 'fresh' : isFromLatestRender ? 'differs' : 'stale', tool, call, screen, closure };
  }

  /**
   * @param {Orphaned} orphaned
   * @returns {Finding | undefined}
   */
  function judgeOrphan({ tool, registration }) {
    const orphan = live.get(registration);
    return orphan && !orphan.isRefused ? { kind: 'leak', tool, registration } : undefined;
  }

  return function judge(event) {
    if (event.type === 'orphaned') return judgeOrphan(event);
    if (BEGINS_A_STEP.includes(event.type)) step++;

    switch (event.type) {
      case 'register':
        return register(event);
      case 'abort': {
        const ended = live.get(event.registration);
        live.delete(event.registration);
        if (ended) lastAborted.set(event.tool, { ...ended, abortedInStep: step });
        return undefined;
      }
      case 'rejection': {
        const { tool, registration, reason, refused } = event;
        Object.assign(live.get(registration) ?? {}, { isRefused: refused });
        return refused ? { kind: 'refused', tool, registration, reason } : undefined;
      }
      case 'unhandled': {
        const { tool, registration = 0, reason } = event;
        // The page's other rejections have nothing to do with its tools.
        if (tool === undefined) return undefined;
        return { kind: 'unhandled-rejection', tool, registration, reason };
      }
      case 'commit':
        screen = event.screen;
        return undefined;
      case 'call':
        lastCall = event.call;
        return void runningCalls.set(event.call, { screen });
      case 'closure':
        return void Object.assign(runningCalls.get(lastCall) ?? {}, { closure: event, screen: event.screen });
      case 'cancel':
        return void Object.assign(runningCalls.get(event.call) ?? {}, { isCancelled: true });
      case 'result':
        return judgeResult(event);
    }
  };
}

/**
 * Returns the findings in a whole log, in order.
 * @param {readonly LogEvent[]} events
 * @param {AppFacts} [app]
 */
export function diagnose(events, app) {
  const judge = createDiagnosis(app);
  return events.flatMap((event) => judge(event) ?? []);
}

/**
 * A browser converts a hint to a boolean, so the text "false" makes a tool read-only.
 * @param {EventOf<'register'>} event
 * @returns {Finding | undefined}
 */
export function findBadHints({ tool, registration, contract }) {
  // Most contracts have no hints, and a page may register thousands.
  if (!contract.includes('"annotations"')) return undefined;
  const hints = Object.entries(fromText(contract).annotations ?? {}).filter(([name]) => /Hint$|^debugging$/.test(name));
  const faults = hints.flatMap(([name, value]) =>
    typeof value === 'boolean' ? [] : `${name} is ${JSON.stringify(value)}, which counts as ${Boolean(value)}`,
  );
  return faults.length > 0 ? { kind: 'bad-hint', tool, registration, reason: faults.join('; ') } : undefined;
}
