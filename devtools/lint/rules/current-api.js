// Finds the WebMCP of earlier drafts, where it isn't just a fallback.
/** @import { ContextCall, Node, Problem, SourceFile, Value } from '../types.ts' */
import { scanned } from '../budget.js';
import { valuesOf } from '../flow/values.js';
import { isOnlyOnNavigator, ownerOfContext } from '../hosts.js';
import { handlersOf } from '../tools.js';
import { ancestorsOf, chainFrom, fullNameOf, isCall, isInside, keyOf, nameNodeOf, nameOf, tryAround } from '../tree.js';

/**
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
export function currentApi(file) {
  const tested = namesTestedIn(file);
  const removed = file.contextCalls.filter(
    (one) => one.method !== 'registerTool' && !isGuardedFallback(one, tested, file),
  );
  return [
    ...onNavigator(file),
    ...removed.map(({ call, method }) => ({
      node: nameNodeOf(call),
      messageId: method === 'provideContext' ? 'provideContext' : 'unregister',
      data: { method },
    })),
    ...(tested.has('requestUserInteraction') ? [] : requestsForInteraction(file)),
  ];
}

/**
 * The names that a file looks for before it calls them, as in `if (host.unregisterTool)` or `'name' in host`.
 * @param {SourceFile} file
 */
function namesTestedIn({ nodes }) {
  /** @param {Node} node */
  const isLookedFor = (node) => (node.object ? !chainFrom(node).isCalled : node.variable && isOnlyTested(node));
  return new Set(nodes.map((node) => (node.operator === 'in' ? node.left.value : isLookedFor(node) && nameOf(node))));
}

/**
 * Earlier drafts gave `execute` a client that could ask the person. Today its second argument is `{ signal }`.
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
function requestsForInteraction({ calls, tools, text, mentionsWebMCP }) {
  if (!text.includes('requestUserInteraction')) return [];
  const handlers = new Set(tools.flatMap(handlersOf).map(({ node }) => node));
  /** @param {Value} method */
  function isRemoved({ node, path }) {
    if (path.at(-1) !== 'requestUserInteraction') return false;
    const fn = node.parameter?.fn;
    return ownerOfContext({ node, path: path.slice(0, -1) }) || (fn && (mentionsWebMCP || handlers.has(fn)));
  }
  /** @param {Node} call */
  const hasAlternative = (call) =>
    call.optional &&
    ancestorsOf(call, call.fn).some((node) => /^(\?\?|\|\|)$/.test(node.operator) && isInside(call, node.left));
  return calls
    .filter((call) => valuesOf(call.callee).some(isRemoved) && !hasAlternative(call))
    .map((call) => ({ node: nameNodeOf(call), messageId: 'userInteraction' }));
}

/**
 * One finding for a file that depends on `navigator.modelContext`, however often it says so.
 * @param {SourceFile} file
 * @returns {Problem[]}
 */
function onNavigator(file) {
  const lookups = file.nodes.flatMap((node) => {
    const object = objectAsked(node);
    return object ? [{ node, object, owners: valuesOf(object, ['modelContext']).map(ownerOfContext) }] : [];
  });
  const old = lookups.filter(({ owners }) => owners.length > 0 && owners.every((owner) => owner === 'navigator'));
  const guards = old.filter(({ node }) => keepsFromDocument(node, file));
  const stranded = file.contextCalls.find((one) => isOnlyOnNavigator(one) && !file.fallbacks.has(one.call));
  const knowsDocument = lookups.some(({ owners }) => owners.includes('document'));
  const knowsAnother = knowsDocument || file.registrations.some((one) => !isOnlyOnNavigator(one));
  if (knowsAnother && !stranded) return guards.map(({ node }) => ({ node, messageId: 'navigatorGuard' }));

  const used = old.filter(({ node }) => !isOnlyTested(node));
  const nearest = stranded && used.find(({ node }) => node.fn === stranded.call.fn);
  const node = (nearest ?? used[0] ?? old[0])?.node;
  const names = old.map(({ object }) => object.property ?? object);
  const canRename = !knowsAnother && names.every((name) => name.name === 'navigator' && !name.variable);
  const suggestion = names.map(({ range }) => ({ range, text: 'document' }));
  return node ? [{ node, messageId: 'navigator', suggestion: canRename ? suggestion : undefined }] : [];
}

/**
 * The object that an expression asks for its `modelContext`, if it does.
 * @param {Node} node
 * @returns {Node | undefined}
 */
function objectAsked(node) {
  const { parent } = node;
  const isKey = (/** @type {Node=} */ key) => key?.value === 'modelContext';
  if (node.type === 'MemberExpression' && keyOf(node) === 'modelContext') {
    // A polyfill or a test that sets the property doesn't depend on the browser's.
    const isSet = parent.type === 'AssignmentExpression' ? parent.left === node : parent.operator === 'delete';
    return isSet ? undefined : node.object;
  }
  if (node.operator === 'in' && isKey(node.left)) return node.right;
  if (isCall(node) && /^Reflect\.(get|has)$/.test(fullNameOf(node)) && isKey(node.arguments[1]))
    return node.arguments[0];
  const isDestructured = parent?.type === 'ObjectPattern' && node.key && keyOf(node) === 'modelContext';
  return isDestructured ? parent.parent.init : undefined;
}

/** @param {Node} node */
function isOnlyTested(node) {
  const { end } = chainFrom(node);
  return node.operator === 'in' || end.parent.test === end || /^(Unary|Binary)Expression$/.test(end.parent.type);
}

/**
 * Whether a test of `navigator` decides if a registration on `document` happens, as after half an upgrade.
 * @param {Node} lookup
 * @param {SourceFile} file
 */
function keepsFromDocument(lookup, { registrations }) {
  const test = lookup.parent.operator === '!' ? lookup.parent : lookup;
  const { parent: statement } = test;
  if (statement.type !== 'IfStatement' || statement.test !== test || statement.alternate) return false;
  const { consequent } = statement;
  const returns = (consequent.body?.at?.(-1) ?? consequent).type === 'ReturnStatement';
  return scanned(registrations).some(({ call, owners }) => {
    if (owners.has('navigator') || !owners.has('document')) return false;
    if (test === lookup) return isInside(call, consequent);
    return returns && isInside(call, statement.parent) && call.range[0] > statement.range[1];
  });
}

/**
 * A removed method is fine if the file also does the same job in today's way, and calls it only where it exists.
 * @param {ContextCall} contextCall
 * @param {Set<string>} tested
 * @param {SourceFile} file
 */
function isGuardedFallback({ call, method }, tested, { fallbacks, registrations }) {
  if (fallbacks.has(call)) return true;
  const hasSuccessor = scanned(registrations).some((one) => method === 'provideContext' || one.call.arguments[1]);
  if (!hasSuccessor) return false;

  const isFeatureTested = tested.has(method) || (method === 'provideContext' && tested.has('registerTool'));
  const isInBranch = ancestorsOf(call, call.fn).some(
    ({ type, test, consequent }) =>
      type === 'CatchClause' ||
      (consequent && test && !(isInside(call, consequent) && valuesOf(test).some(ownerOfContext))),
  );
  return call.optional || isFeatureTested || isInBranch || Boolean(tryAround(call));
}
