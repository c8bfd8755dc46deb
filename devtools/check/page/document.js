// Watches one document, the page's own or that of a same-origin frame, and tells Node what happens in it.
/** @import { ToolkitFault } from '../../../toolkit/core/watcher.js' */
/** @import { News, Occurrence, Staleness, Watch } from '../../inspector/watcher/types.ts' */
/** @import { LogEvent } from '../../meter/types.ts' */
/** @import { Note, PageSetup } from './messages.ts' */

import { documentContext } from '../../../toolkit/core/host.js';
import { OVERLAP_MS } from '../../../toolkit/core/limits.js';
import { pageTools } from '../../../toolkit/core/page-tools.js';
import { watchToolkit } from '../../../toolkit/core/watcher.js';
import { installShim } from '../../../webmcp-shim.js';
import { shareWatcher, watchPage } from '../../inspector/watcher/watcher.js';
import { watchClosures } from '../stale/page.js';
import { followConsent } from './consent.js';
import { reviewForms } from './form-review.js';
import { redactProse, valuesIn } from './redact.js';
import { withFormTools } from './shim-forms.js';

/** @typedef {ReturnType<typeof watchDocument>} WatchedDocument */

/** Advice says where a tool was registered. That stack is sent to Node for only this many tools. */
const TOOLS_LOCATED = 500;
const INPUTS_KEPT = 50;
/** The findings whose reason is an error of the app's, which may repeat what was typed or sent. */
const QUOTING_THE_APP = ['hidden-error', 'handler-threw', 'handler-bug', 'crashed'];

/** Notes say which source they come from. Its id is random, so that no two documents choose the same one. */
const newSourceId = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** What has been typed into the page, and what its URL carries. */
const valuesOnPage = () => [
  ...[...document.querySelectorAll('input, textarea')].flatMap((field) =>
    'value' in field && field.matches(':read-write') ? `${field.value}`.trim() : [],
  ),
  ...new URLSearchParams(location.search).values(),
];

/**
 * @param {PageSetup} setup
 * @param {{ send(source: number, note: Note): void, judgeStaleness(): Promise<Staleness> }} node
 */
export function watchDocument({ shim, recordValues }, node) {
  let source = newSourceId();
  /** @type {Watch | undefined} */
  let watch;
  /** @type {Map<string, number>} */
  const stackIds = new Map();
  /** @type {Set<string>} */
  const locatedTools = new Set();
  /**
   * The latest calls' inputs, whose values an error or a label may repeat.
   * @type {string[]}
   */
  let recentInputs = [];
  /**
   * Resolves when the toolkit has decided whether two components with one tool are a conflict, or a change of route.
   * @type {Promise<unknown> | undefined}
   */
  let overlap;

  /** @param {Note} note */
  const send = (note) => node.send(source, note);

  /**
   * Returns the id by which notes refer to a stack. Node gets each distinct text only once.
   * @param {string} text
   */
  function idOfStack(text) {
    if (!stackIds.has(text)) send({ type: 'stack', text });
    const id = stackIds.get(text) ?? stackIds.size;
    stackIds.set(text, id);
    return id;
  }

  /** @param {string} text */
  const redact = (text) =>
    recordValues ? text : redactProse(text, [...valuesOnPage(), ...recentInputs.flatMap(valuesIn)]);

  /** @param {Occurrence} finding */
  function sendFinding({ kind, tool, reason, stack }) {
    const shown = QUOTING_THE_APP.includes(kind) ? redact(reason) : reason;
    send({ type: 'finding', kind, tool, reason: shown, stack: idOfStack(stack) });
  }

  /**
   * @param {LogEvent} event
   * @param {unknown} subject
   */
  function sendEvent({ index, time, counts, ...event }, subject) {
    // `listener` sends the actions, which can come before there is a log.
    // A rejection without a tool isn't ours to report.
    if (event.type === 'action' || (event.type === 'unhandled' && event.tool === undefined)) return;
    if (event.type === 'call') recentInputs = [...recentInputs, event.input].slice(-INPUTS_KEPT);
    if (event.type === 'register') consent.noteTool(event.tool, subject);
    send(event);
  }

  /** @param {Watch} next */
  function beginSource(next) {
    watch = next;
    source = newSourceId();
    stackIds.clear();
    locatedTools.clear();
    send({ type: 'context', origin, isFrame: window !== top, isShim: needsShim });
    next.meter.log.subscribe(sendEvent);
    closures.follow(next.meter.log);
  }

  /** @param {News} news */
  function listener(news) {
    if (news.type === 'context') beginSource(news.watch);
    if (news.type === 'finding') sendFinding(news);
    if (news.type === 'action') send({ ...news, during: false });
    if (news.type === 'retraction' || news.type === 'hot-reload') send(news);
  }

  const closures = watchClosures({
    onOrphaned: (registration, { tool }) => watcher.suspectLeak(registration, tool, () => closures.isOrphaned(tool)),
    onSecondOwner: () => (overlap = new Promise((resolve) => setTimeout(resolve, OVERLAP_MS))),
  });
  const consent = followConsent(send);
  const needsShim = shim && !documentContext();
  if (needsShim) installShim();
  const tools = needsShim ? withFormTools(() => watch?.forms.refresh()) : pageTools();
  const watcher = watchPage({ listener, redact, siteOfSpec: closures.siteOfSpec, ...(needsShim && { tools }) });
  shareWatcher({ subscribe: watcher.subscribe, judgeStaleness: node.judgeStaleness });

  /** @type {ToolkitFault[]} */
  const throws = [];
  watchToolkit((news) => news.code === 'handler-threw' && throws.push(news));

  /**
   * Rejects if the tool throws, even though the toolkit gives the agent an `isError` result for that.
   * @param {string} name
   * @param {unknown} input
   */
  async function call(name, input) {
    const earlierThrows = throws.length;
    const result = await tools.call(name, input);
    const { isError, content } = Object(result);
    // Another call of this tool may have thrown, so the answers are compared.
    const isOwn = (/** @type {ToolkitFault} */ fault) =>
      fault.toolName === name && fault.getAnswer?.() === content?.[0]?.text;
    if (isError && throws.slice(earlierThrows).some(isOwn)) throw new Error(content[0].text);
    return result;
  }

  return {
    tools,
    call,
    tell: watcher.tell,
    prompts: consent.prompts,
    async settle() {
      await overlap;
      await watcher.settled();
    },
    countPendingEvents: () => watch?.meter.countPendingEvents() ?? 0,
    /** A frame whose scripts are forbidden runs no tasks, and would never answer. So idle frames aren't asked. */
    mayHaveTools: () => window === top || Boolean(watch?.meter.log.registrationsByTool.size),

    /** Sends what the advice needs and the log lacks: where each tool was registered, and the reviews of the forms. */
    describeTools() {
      if (!watch) return;
      for (const tool of watch.meter.log.registrationsByTool.keys()) {
        if (locatedTools.size === TOOLS_LOCATED) break;
        if (!locatedTools.has(tool))
          send({ type: 'site', tool, stack: idOfStack(closures.siteOfSpec(tool) || watch.siteOf(tool)) });
        locatedTools.add(tool);
      }
      for (const review of reviewForms(watch.forms.tools.values())) send(review);
    },
  };
}
