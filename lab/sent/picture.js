// Works out, from a log, the requests that an agent would send to its model. No model is asked, so this is a picture.
/** @import { LogEvent } from '../../devtools/meter/types.ts' */
/** @import { ToolList } from '../run.js' */
import { describedSubtotal, isCartView } from '../cart-view.js';
import { followList, listToJson } from '../run.js';

/**
 * What there is to send on one turn.
 * @typedef {object} Turn
 * @property {string} [tool] The call that the model answered with. The last turn is still to come, and has none.
 * @property {ToolList} list
 * @property {number} conversation The bytes of all earlier calls and results.
 */

/**
 * One request, in bytes. Of the previous request, a prefix cache could reuse `reused`, and can't reuse `lost`.
 * @typedef {{ number: number, tool?: string, tools: number, conversation: number, reused: number, lost: number }} Request
 */

/** @typedef {ReturnType<typeof followAgent>} AgentPicture */

/** @param {string} text */
const encode = (text) => new TextEncoder().encode(text);

/**
 * How many items two sequences have in common at their start.
 * @param {ArrayLike<unknown>} a
 * @param {ArrayLike<unknown>} b
 */
function commonPrefix(a, b) {
  let length = 0;
  while (length < a.length && length < b.length && a[length] === b[length]) length++;
  return length;
}

/** @param {Turn[]} turns */
function followAgent(turns) {
  /** @type {Request[]} */
  const requests = [];
  let previous = { tools: encode(''), size: 0 };
  for (const { tool, list, conversation } of turns) {
    const tools = encode(listToJson(list));
    const shared = commonPrefix(previous.tools, tools);
    // A conversation only grows at its end, so behind the same tools the whole previous request can be reused.
    const reused = shared === tools.length ? previous.size : shared;
    const lost = previous.size - reused;
    requests.push({ number: requests.length + 1, tool, tools: tools.length, conversation, reused, lost });
    previous = { tools, size: tools.length + conversation };
  }
  return {
    requests,
    lostBytes: requests.reduce((sum, { lost }) => sum + lost, 0),
    statedSubtotal: turns
      .at(-1)
      ?.list.map(describedSubtotal)
      .find((subtotal) => subtotal !== undefined),
  };
}

/**
 * Returns the requests of two agents, and the changes of the list. One agent lists the tools once, after the mount, and
 * the other lists them again before every turn.
 * @param {readonly LogEvent[]} events
 */
export function pictureOf(events) {
  const list = followList();
  /** @type {Turn[]} */
  const turns = [];
  let conversation = 0;
  /** @type {number | undefined} */
  let shownSubtotal;

  for (const event of events) {
    list.note(event);
    if (event.type === 'commit' && isCartView(event.screen)) shownSubtotal = event.screen.subtotal;
    if (event.type === 'result') conversation += encode(event.output).length;
    if (event.type === 'call') {
      turns.push({ tool: event.tool, list: list.current(), conversation });
      conversation += encode(event.tool + event.input).length;
    }
  }
  turns.push({ list: list.current(), conversation });

  const changes = list.changes().map((change, index) => ({ number: index + 1, ...change }));
  const firstList = changes[0]?.before ?? list.current();
  const once = followAgent(turns.map((turn) => ({ ...turn, list: firstList })));
  return { agents: { once, again: followAgent(turns) }, changes, shownSubtotal };
}

/** A difference is shown after this many of the words, spaces and signs that lead up to it. */
const CONTEXT = 8;

/**
 * Returns the part in which two texts differ, in whole words, and a little of the text before it.
 * @param {string} before
 * @param {string} after
 */
export function differenceOf(before, after) {
  const [old = [], now = []] = [before, after].map((text) => text.match(/[\p{L}\d$]+|./gsu) ?? []);
  const start = commonPrefix(old, now);
  const end = commonPrefix(old.slice(start).reverse(), now.slice(start).reverse());
  return {
    lead: old.slice(Math.max(0, start - CONTEXT), start).join(''),
    removed: old.slice(start, old.length - end).join(''),
    added: now.slice(start, now.length - end).join(''),
  };
}
