import { readFileSync } from 'node:fs';
import { buildTimeline } from '../../../devtools/inspector/timeline/model.js';
import { reasonFor } from '../../../devtools/inspector/timeline/reasons.js';
import { diagnose } from '../../../devtools/meter/diagnosis.js';
import { attachMeter } from '../../../devtools/meter/meter.js';
import { parseRun, serializeRun } from '../../../devtools/meter/run-format.js';
import { createModelContext } from '../../../webmcp-shim.js';
import { expect, test } from '../../support/fixtures.ts';

/** A metered context, and one tool whose effect can be run again or cleaned up. */
function meteredApp() {
  const context = createModelContext();
  const meter = attachMeter(context);
  let controller;
  const app = {
    context,
    meter,
    cleanUp: () => controller?.abort(),
    runEffect(more) {
      app.cleanUp();
      controller = new AbortController();
      const tool = { name: 'tool', description: 'A tool.', execute: () => 'answer', ...more };
      context.registerTool(tool, { signal: controller.signal }).catch(() => {});
    },
    /** A commit, and the effects that follow it in the same task. */
    async commit(...effects) {
      meter.log.append({ type: 'commit', screen: 'screen' });
      for (const effect of effects) effect();
      await meter.settled();
    },
    call: async (options) => context.executeTool((await context.getTools())[0], {}, options).catch(() => {}),
    kinds: (facts) => diagnose(meter.log.events, facts).map(({ kind }) => kind),
  };
  return app;
}

test("a repeat is churn, but for StrictMode's; where StrictMode is unknown, the first repeat is excused", async () => {
  const app = meteredApp();
  await app.commit(app.runEffect, app.runEffect);
  await app.commit(app.runEffect);
  await app.commit(() => app.runEffect({ description: 'Changed.' }));
  await app.commit(() => app.runEffect({ description: 'Changed.' }));
  expect(app.kinds({ strict: true })).toEqual(['first', 'rehearsal', 'churn', 'changed', 'churn']);
  expect(app.kinds({ strict: false })).toEqual(['first', 'churn', 'churn', 'changed', 'churn']);
  expect(app.kinds()).toEqual(['first', 'excused', 'churn', 'changed', 'excused']);
});

test('a tool that goes and later comes back is no churn', async () => {
  const app = meteredApp();
  for (const effect of [app.runEffect, app.cleanUp, app.runEffect, app.cleanUp, app.runEffect])
    await app.commit(effect);
  for (const strict of [true, false, undefined]) expect(app.kinds({ strict })).toEqual(['first', 'first', 'first']);
});

test("where StrictMode is unknown, another route's equal tool is no churn", async () => {
  const app = meteredApp();
  try {
    for (const href of ['/a', '/b', '/c']) {
      globalThis.location = { href };
      await app.commit(app.runEffect);
    }
  } finally {
    delete globalThis.location;
  }
  expect(app.kinds()).toEqual(['first', 'first', 'first']);
});

test('the timeline of a saved log agrees with check, even if the log is too old to say what replaced what', async () => {
  const app = meteredApp();
  await app.commit(app.runEffect, app.runEffect);
  await app.commit(app.runEffect);
  await app.commit(app.cleanUp);
  await app.commit(app.runEffect);
  const { events, total } = app.meter.log;
  for (const saved of [events, events.map(({ replaces, ...older }) => older)]) {
    const model = buildTimeline(parseRun(serializeRun({ title: '', events: saved, total })));
    const registrations = model.marksBetween(0, model.columns).filter(({ event }) => event.type === 'register');
    expect(registrations.map(reasonFor)).toEqual(['register', 'registerExcused', 'registerSame', 'register']);
  }
});

test('a log of the first release is migrated on load, and keeps the diagnosis that it had', () => {
  const { events } = parseRun(readFileSync(new URL('../../support/released/check-run.txt', import.meta.url), 'utf8'));
  const registrations = events.filter(({ type }) => type === 'register');
  expect(registrations.map(({ replaces }) => replaces)).toEqual([0, 1, 2, 0, 0, 0, 0]);
  const findings = diagnose(events).filter(({ kind }) => kind !== 'first');
  expect(findings.map(({ kind, tool }) => `${kind} ${tool}`)).toEqual([
    'excused churns',
    'churn churns',
    'refused twice',
    'unhandled-rejection early',
    'hidden-error throws',
  ]);
});

test('an answer that contradicts the screen is stale, unless the latest render gave it', async () => {
  const app = meteredApp();
  const agrees = ({ output }, screen) => (output === 'no opinion' ? undefined : output === screen);
  for (const [render, answer] of [
    [1, 'screen'],
    [1, 'other'],
    [2, 'other'],
    [1, 'no opinion'],
  ]) {
    function execute() {
      app.meter.log.append({ type: 'closure', tool: 'tool', render, latestRender: 2, screen: 'screen' });
      return answer;
    }
    await app.commit(app.cleanUp);
    await app.commit(() => app.runEffect({ execute }));
    await app.call();
  }
  expect(app.kinds({ agrees }).filter((kind) => kind !== 'first')).toEqual(['fresh', 'stale', 'differs']);
});

test('a refusal is a finding, and an early abort is not', async () => {
  const app = meteredApp();
  await app.commit(app.runEffect, () => app.runEffect({ name: 'no spaces' }));
  expect(app.kinds()).toEqual(['first', 'first', 'refused']);
});

test('a rejection from no registration is no finding', () => {
  expect(diagnose([{ type: 'unhandled', reason: 'TypeError' }])).toEqual([]);
});

test('a detached meter logs nothing more, and the tools go on working', async () => {
  const app = meteredApp();
  await app.commit(app.runEffect);
  const { total } = app.meter.log;
  app.meter.detach();
  expect(await app.call()).toBe('answer');
  app.runEffect();
  expect(await app.call()).toBe('answer');
  expect(app.meter.log.total).toBe(total);
  expect(app.context.registerTool).toBe(createModelContext().registerTool);
});

test('a meter can be detached from beneath another', async () => {
  const app = meteredApp();
  const outer = attachMeter(app.context);
  app.meter.detach();
  app.runEffect();
  await outer.settled();
  expect([app.meter.log.total, outer.log.counts.registrations]).toEqual([0, 1]);
});
