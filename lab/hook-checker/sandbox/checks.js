// Compares a hook with the model over every sequence, and sorts what differs into the checks.
/** @import { Answer, CheckName, Failure, Fault, Sequence } from '../protocol.js' */
/** @import { Difference } from './model.js' */
/** @import { Moment, Trial } from './player.js' */
import { explain, toFault } from '../faults.js';
import { lacksImport } from '../protocol.js';
import { CONTRACTS, findDropped } from './contracts.js';
import { compare, compareCall } from './model.js';
import { play, playToEnd } from './player.js';
import { compareReports } from './reports.js';
import { MIXED, SCRIPTED, shrink, stepsOf } from './sequences.js';

/** A hook whose arguments are the name, description, schema and `execute` is never given these. */
const NOT_POSITIONAL = ['title', 'outputSchema', 'annotations'];

/**
 * Plays a sequence, and returns each difference from the model with the steps that led to it.
 * @param {Trial} trial
 * @param {Sequence} sequence
 * @param {(part: string) => boolean} isCompared
 * @returns {Promise<{ found: (Difference & Failure)[], stepsTaken: number }>} A step that ended it isn't counted.
 */
async function findDifferences(trial, { steps, mode }, isCompared) {
  const found = [];
  /** @type {Moment | undefined} The moment of a call that the hook makes wait for an earlier one. */
  let queued;
  for await (const moment of play(trial, { steps, mode })) {
    const { index, step, crash, call, running, events } = moment;
    if (!crash && call && !call.answer && call.runs.length === 0 && running.some((other) => other !== call)) {
      // The model says nothing of a queue, except that the call must run once those before it have finished.
      const onlyWaits = steps.slice(index + 1).every(({ type }) => type === 'render' || type === 'finish');
      if (step.type !== 'call' || !onlyWaits) return { found, stepsTaken: index };
      queued = moment;
      continue;
    }
    const differences = [...compare(moment, mode, isCompared)];
    if (queued?.call && running.length === 0) {
      differences.push(...compareCall({ ...moment, step: queued.step }, queued.call));
      queued = undefined;
    }
    found.push(...differences.map((difference) => ({ ...difference, mode, steps: steps.slice(0, index + 1), events })));
    if (crash || found.some(({ endsSequence }) => endsSequence)) return { found, stepsTaken: index };
  }
  return { found, stepsTaken: steps.length };
}

/** @param {Difference} difference */
const keyOf = ({ check, fault }) => `${check} ${fault.kind}`;

/**
 * @param {Trial} trial
 * @param {(check: CheckName, failures: Failure[]) => void} onFailure Called as soon as a check fails, or fails again.
 * @returns {Promise<Pick<Answer, 'results' | 'compared' | 'fault'>>}
 */
export async function runChecks(trial, onFailure) {
  /** @type {Answer['results']} */
  const results = {};
  const compared = { sequences: 0, steps: 0 };
  /** @type {Fault | undefined} */
  let obstacle;
  /** @type {Set<CheckName>} */
  const blocked = new Set();
  const known = new Set();
  let hasLostTrack = false;

  /**
   * @param {CheckName} check
   * @param {Failure} [failure] Without one, this notes that the check was run.
   */
  function note(check, failure) {
    const failures = results[check] ?? [];
    results[check] = failures;
    if (!failure || failures.some(({ fault }) => fault.kind === failure.fault.kind)) return;
    const { steps, mode, events, fault } = failure;
    failures.push({ steps, mode, events, fault: explain(fault, trial.code) });
    onFailure(check, failures);
  }

  // A part that is dropped is reported once and then left out, so that it can't hide a fault in the other parts.
  const steps = stepsOf('mount');
  const { listed, events } = await playToEnd(trial, { steps });
  const cartTool = listed.find(({ name }) => name.includes(CONTRACTS.cart.name));
  const missing = findDropped(cartTool);
  const notGiven = trial.usage.signature === 'positional' ? NOT_POSITIONAL : [];
  const detail = missing.filter((part) => !notGiven.includes(part)).join(', ');
  if (detail) note('contract', { steps, events, fault: { kind: 'dropped', detail } });
  const isCompared = (/** @type {string} */ part) =>
    ![...missing, ...notGiven].some((other) => part.startsWith(other) || other.startsWith(part));

  /** @param {Sequence & { check?: CheckName }} sequence */
  async function tryOut(sequence) {
    const { found, stepsTaken } = await findDifferences(trial, sequence, isCompared);
    compared.sequences++;
    compared.steps += stepsTaken;
    if (sequence.check && stepsTaken === sequence.steps.length) note(sequence.check);

    for (const difference of found) {
      hasLostTrack ||= Boolean(difference.endsSequence);
      if (lacksImport(difference.fault)) {
        obstacle ??= difference.fault;
        blocked.add(sequence.check ?? difference.check);
        continue;
      }
      const key = keyOf(difference);
      if (known.has(key)) continue;
      known.add(key);
      // The search for a shorter way takes longer than the finding did, so the failure is reported before it too.
      onFailure(difference.check, [...(results[difference.check] ?? []), difference]);
      const failsToo = async (/** @type {Sequence} */ simpler) =>
        (await findDifferences(trial, simpler, isCompared)).found.find((other) => keyOf(other) === key);
      const shortest = await shrink(difference, failsToo);
      note(shortest.mode === 'strict' ? 'strict' : shortest.check, shortest);
    }
  }

  for (const sequence of SCRIPTED) await tryOut(sequence);

  const reports = await compareReports({ ...trial, listedName: cartTool?.name }).catch((error) => {
    obstacle ??= toFault(error);
    blocked.add('strict');
  });
  for (const [check, failure] of reports ?? []) {
    // An earlier failure of the same check, such as a lost tool, already explains what the hook said.
    if (failure ? !results[check]?.length : check === 'refusal') note(check, failure);
  }

  // A hook that loses or leaks a tool would go wrong in most sequences for that one reason, under other checks' names.
  for (const sequence of MIXED) if (!hasLostTrack) await tryOut(sequence);
  for (const check of blocked) if (results[check]?.length === 0) delete results[check];
  return { results, compared, fault: obstacle };
}
