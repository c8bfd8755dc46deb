// Compares a hook with the model over every sequence, and sorts what differs into the checks.
/** @import { Answer, CheckName, Failure, Fault, Sequence, Usage } from '../protocol.js' */
/** @import { Bench } from './rig.js' */
import { explain, toFault } from '../faults.js';
import { lacksImport } from '../protocol.js';
import { CONTRACTS, findDropped } from './contracts.js';
import { createPlayer, play } from './player.js';
import { compareReports } from './reports.js';
import { withRig } from './rig.js';
import { SCRIPTED, SEEDED, shrink, stepsOf } from './sequences.js';

/** A hook whose arguments are the name, description, schema and `execute` is never given these. */
const NOT_POSITIONAL = ['title', 'outputSchema', 'annotations'];

/**
 * Mounts the cart, and returns the parts of its contract that never reach the browser.
 * @param {Bench} bench
 * @param {Usage} usage
 */
const mountOnce = (bench, usage) =>
  withRig(bench, undefined, async (rig) => {
    const player = createPlayer(rig, usage);
    const steps = stepsOf('mount');
    steps.forEach(player.take);
    const { listed } = await player.observe();
    const missing = findDropped(listed.find(({ name }) => name.includes(CONTRACTS.cart.name)));
    return { missing, steps, events: [...rig.log.events] };
  });

/**
 * @param {Bench} bench
 * @param {Usage} usage
 * @param {(check: CheckName, failures: Failure[]) => void} onFailure Called as soon as a check fails, or fails again.
 * @returns {Promise<Pick<Answer, 'results' | 'compared' | 'fault'>>}
 */
export async function runChecks(bench, usage, onFailure) {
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
    failures.push({ steps, mode, events, fault: explain(fault, bench.code) });
    onFailure(check, failures);
  }

  // A part that is dropped is reported once and then left out, so that it can't hide a fault in the other parts.
  const { missing, ...mount } = await mountOnce(bench, usage);
  const notGiven = usage.signature === 'positional' ? NOT_POSITIONAL : [];
  const dropped = missing.filter((part) => !notGiven.includes(part));
  if (dropped.length > 0) note('contract', { ...mount, fault: { kind: 'dropped', detail: dropped.join(', ') } });
  const isCompared = (/** @type {string} */ part) =>
    ![...missing, ...notGiven].some((other) => part.startsWith(other) || other.startsWith(part));
  const trial = { ...bench, usage, isCompared };

  /** @param {Sequence & { check?: CheckName }} sequence */
  async function tryOut(sequence) {
    const { found, stepsTaken } = await play(trial, sequence);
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
      const keyOf = (/** @type {typeof difference} */ { check, fault }) => `${check} ${fault.kind}`;
      const key = keyOf(difference);
      if (known.has(key)) continue;
      known.add(key);
      // The search for a shorter way takes longer than the finding did, so the failure is reported before it too.
      onFailure(difference.check, [...(results[difference.check] ?? []), difference]);
      const failsToo = async (/** @type {Sequence} */ simpler) =>
        (await play(trial, simpler)).found.find((other) => keyOf(other) === key);
      const shortest = await shrink(difference, failsToo);
      note(shortest.mode === 'strict' ? 'strict' : shortest.check, shortest);
    }
  }

  for (const sequence of SCRIPTED) await tryOut(sequence);

  const reports = await compareReports(trial).catch((error) => {
    obstacle ??= toFault(error);
    blocked.add('strict');
  });
  if (reports) note('refusal', reports.swallowed);
  // An unhandled rejection or a lost tool already explains what the hook said in StrictMode.
  if (reports?.falseAlarm && !results.strict?.length) note('strict', reports.falseAlarm);
  if (reports?.tripped && !results.absent?.length) note('absent', reports.tripped);

  // A hook that loses or leaks a tool would go wrong in most sequences for that one reason, under other checks' names.
  for (const sequence of SEEDED) if (!hasLostTrack) await tryOut(sequence);
  for (const check of blocked) if (results[check]?.length === 0) delete results[check];
  return { results, compared, fault: obstacle };
}
