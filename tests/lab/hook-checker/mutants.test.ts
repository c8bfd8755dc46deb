// Tests the checker itself: each small change to a right hook must fail, unless the hook still behaves as a right one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../common/node/paths.ts';
import { parse } from '../../../devtools/lint/parse.js';
import { childKeys, isCall, nameOf } from '../../../devtools/lint/tree.js';
import { SOLUTION } from '../../../lab/hook-checker/challenges.js';
import { compile } from '../../../lab/hook-checker/compile.js';
import { test } from '../../support/checker.ts';
import { CORRECT } from '../../support/checker-hooks.ts';
import { expect } from '../../support/fixtures.ts';

test.slow();
// In one worker, which keeps the judge's page warm.
test.describe.configure({ mode: 'default' });

/** Walks the parser's own tree. The lint rules' tree has no casts, and a mutant must take a cast along with its value. */
function nodesIn(node) {
  const children = childKeys(node)
    .flatMap((key) => node[key])
    .filter((child) => child?.type);
  return [node, ...children.sort((a, b) => a.range[0] - b.range[0]).flatMap(nodesIn)];
}

/** Returns each mutant's source, by what was done to it. Only the first function that registers is changed. */
function mutantsOf(source) {
  const mutants = new Map();
  const textOf = (node) => source.slice(...node.range);
  const brief = (node) => textOf(node).replace(/\s+/g, ' ').slice(0, 40).trim();
  function add(name, [from, to], replacement = '') {
    let unique = name;
    while (mutants.has(unique)) unique += ' again';
    mutants.set(unique, source.slice(0, from) + replacement + source.slice(to));
  }
  function dropEach(list, what) {
    for (const item of list) {
      const [comma] = source.slice(item.range[1]).match(/^(\s*,)?/);
      add(`drop ${what} ${brief(item)}`, [item.range[0], item.range[1] + comma.length]);
    }
  }

  const hook = nodesIn(parse(source)).find((node) => node.params && textOf(node).includes('.registerTool('));
  for (const node of nodesIn(hook)) {
    const isEffect = isCall(node) && /Effect$/.test(nameOf(node.callee));
    if (isEffect && node.arguments[1]) dropEach(node.arguments[1].elements, 'dependency');
    if (isEffect && !node.arguments[1]) add(`add [] to ${brief(node)}`, [node.range[1] - 1, node.range[1] - 1], ', []');
    if (isCall(node)) dropEach(node.arguments.slice(isEffect ? 1 : 0), 'argument');
    if (node.type === 'ObjectExpression') dropEach(node.properties, 'property');
    if (/^(Expression|If|Return)Statement$/.test(node.type)) add(`drop ${brief(node)}`, node.range, ';');
    if (node.type === 'ReturnStatement' && node.argument)
      add(`no ${brief(node)}`, node.range, `(${textOf(node.argument)});`);
    // Nobody reads the result of a function without parameters, such as a clean-up.
    if (node.expression === true && node.params.length > 0)
      add(`no result from ${brief(node)}`, node.body.range, `void (${textOf(node.body)})`);
    if (node.type === 'AwaitExpression') add(`no ${brief(node)}`, node.range, textOf(node.argument));
    if (node.test) add(`negate ${brief(node.test)}`, node.test.range, `!(${textOf(node.test)})`);

    // A step that comes late: a clean-up, or the update of a ref.
    const cleanUp = node.type === 'ReturnStatement' && node.argument?.params?.length === 0 && node.argument;
    const update = node.type === 'AssignmentExpression' && textOf(node.left).endsWith('.current') && node;
    for (const later of ['queueMicrotask', 'setTimeout']) {
      if (cleanUp) add(`${later} the clean-up`, cleanUp.range, `() => { ${later}(${textOf(cleanUp)}); }`);
    }
    if (update) add(`setTimeout ${brief(update)}`, update.range, `void setTimeout(() => ${textOf(update)})`);

    // A step that is taken only for some errors, or only for some tools.
    const narrow = (step, condition) =>
      add(`${brief(step)} if ${condition}`, step.range, `void (${condition} && (${textOf(step)}))`);
    if (isCall(node) && /^(error|warn|reportRefusal|setError)$/.test(nameOf(node.callee))) {
      const [error] = textOf(node).match(/(?<=[( ])(error|reason)\b/);
      for (const kind of ['instanceof DOMException', '.name !== "NotAllowedError"']) narrow(node, `${error} ${kind}`);
    }
    const schema =
      textOf(hook.params[0]) === 'tool' ? 'tool.inputSchema' : textOf(hook).includes('inputSchema') && 'inputSchema';
    if (schema && (update || (isCall(node) && nameOf(node.callee) === 'abort'))) narrow(node, schema);
  }
  return mutants;
}

/** Runs the sandbox's own code in this page, and stops at the first failure. Returns the names of the codes that pass. */
async function findSurvivors(codes) {
  const load = (name) => import(`/lab/hook-checker/sandbox/${name}.js`);
  const [{ runChecks }, { findUsages }] = await Promise.all(['checks', 'usage'].map(load));
  const fail = () => {
    throw new Error('failed');
  };
  const bench = { onHang: fail, onProgress() {} };
  // A mutant takes its arguments as the unchanged hook does, which is the first.
  const [usage] = (await findUsages({ ...bench, code: codes[0][1] })).usages;
  const survivors = [];
  for (const [name, code] of codes) {
    try {
      const { results } = await runChecks({ ...bench, code, usage }, fail);
      if (Object.keys(results).length === 9) survivors.push(name);
    } catch {}
  }
  return survivors;
}

const styled = (words) => Object.entries(CORRECT).find(([style]) => style.includes(words))[1];
const hooksFile = readFileSync(join(ROOT, 'use-webmcp-tool.js'), 'utf8');

const REF_IS_SET_LATER = 'an effect sets the ref before it is read';
const STILL_REPORTS = 'a refusal is still reported';
const ABORTS_IN_TIME = 'the next registration waits longer still';
const STILL_FAILS = 'the result still has isError';

/** Each right hook, and its mutants that are still right, with the reason. */
const HOOKS = {
  'the challenges’ solution': [
    SOLUTION,
    { 'drop argument tool': REF_IS_SET_LATER, 'drop property execute: undefined': 'JSON has no functions' },
  ],
  'the Contract hook': [
    hooksFile.slice(0, hooksFile.indexOf('export function useNaive')),
    {
      'drop argument tool': REF_IS_SET_LATER,
      'drop argument sortKeys': 'keys needn’t be sorted',
      'drop argument latest.current': STILL_REPORTS,
      'drop argument error': STILL_REPORTS,
    },
  ],
  'a hook with a dependency for each part': [
    styled('for each part'),
    {
      'drop argument execute': REF_IS_SET_LATER,
      'drop argument [execute]': 'the ref is then set in every render',
      'no await run.current(args, { signal })': 'a rejection reaches the agent as a failure',
      "drop property content: [{ type: 'text', text: error.me": STILL_FAILS,
      "drop property type: 'text'": STILL_FAILS,
      'drop property text: error.message': STILL_FAILS,
    },
  ],
  'a hook that awaits its registration': [
    styled('TypeScript'),
    {
      'drop argument null': 'undefined is no error either',
      "drop property type: 'text'": 'the result is still in the answer',
    },
  ],
  'a hook that registers later': [
    styled('put off by a timer'),
    {
      'drop argument run': 'the render sets the ref',
      'drop argument 20': 'it registers sooner',
      "no result from (error) => process.env.NODE_ENV !== 'pro": STILL_REPORTS,
      'queueMicrotask the clean-up': ABORTS_IN_TIME,
      'setTimeout the clean-up': ABORTS_IN_TIME,
    },
  ],
};

for (const [name, [source, stillRight]] of Object.entries(HOOKS)) {
  test(`each mutant of ${name} fails, unless it is still right`, async ({ judgePage }) => {
    const mutants = mutantsOf(source);
    expect(mutants.size).toBeGreaterThan(20);
    const codes = [['unchanged', source], ...mutants].map(([change, mutant]) => [change, compile(mutant)]);
    expect(await judgePage.evaluate(findSurvivors, codes)).toEqual(['unchanged', ...Object.keys(stillRight)]);
  });
}
