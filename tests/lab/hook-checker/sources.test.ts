import { expect, test } from '@playwright/test';
import { CHALLENGES, SOLUTION } from '../../../lab/hook-checker/challenges.js';
import { rewriteImports } from '../../../lab/hook-checker/frame.js';

const linesOnlyIn = (source, other) => source.split('\n').filter((line) => !other.split('\n').includes(line));

test('each challenge is the solution with at most four lines changed', () => {
  for (const [name, source] of Object.entries(CHALLENGES)) {
    expect(source, name).not.toBe(SOLUTION);
    expect(linesOnlyIn(source, SOLUTION).length, name).toBeLessThanOrEqual(4);
    expect(linesOnlyIn(SOLUTION, source).length, name).toBeLessThanOrEqual(4);
  }
});

test('static imports are rewritten, minified or not, and text that only looks like one is left alone', async () => {
  const lookalikes = `const text = "; import 'no'"; /*\nimport 'no' */ import('no'); import.meta.url;`;
  const source = (at) =>
    `import a, { b /* c */ } from '${at}x';import"${at}y";export*from"${at}z";export{d as e}from"${at}w";${lookalikes}`;
  expect(await rewriteImports(source(''), (specifier) => `/lib/${specifier}`)).toBe(source('/lib/'));
});
