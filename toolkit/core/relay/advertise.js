// Keeps the relay's copy of a tab's tool list up to date.
/** @import { ToolContract, ToolSource } from '../types.ts' */
/** @import { ToolDefinition, ToolsChangedMessage, ToolsListMessage } from './protocol.ts' */
/** @import { UnlistedTool } from './types.ts' */
import { messageOf } from '../errors.js';
import { copyJson, sameJson } from '../json.js';
import { toDefinitions } from './definitions.js';

/**
 * @typedef {object} ListOptions
 * @property {() => ToolSource} getSource
 * @property {(names: string[], unlisted: UnlistedTool[]) => void} onList
 * @property {(reason: string) => void} onListFailure
 */

/**
 * @param {(frame: ToolsListMessage | ToolsChangedMessage) => void} send
 * @param {ListOptions} options
 */
export function createAdvertiser(send, { getSource, onList, onListFailure }) {
  /** @type {ToolDefinition[] | undefined} */
  let advertised;
  /** @type {Map<string, ToolContract>} */
  let contractsByName = new Map();
  /**
   * What the source last listed, unless it has announced a change since.
   * @type {readonly ToolContract[] | undefined}
   */
  let lastListed;
  let listCount = 0;
  let latestList = Promise.resolve();

  async function sendIfChanged() {
    const listNumber = ++listCount;
    const contracts = await getSource().list();
    // A registry returns the same array until a contract changes, so a call costs the same however many tools there are.
    if (listNumber !== listCount || contracts === lastListed) return;
    lastListed = contracts;
    const { tools, unlisted, contractsByName: latest } = toDefinitions(contracts);
    contractsByName = latest;
    onList(
      tools.map(({ name }) => name),
      unlisted,
    );
    if (sameJson(tools, advertised)) return;
    send({ type: advertised ? 'tools/changed' : 'tools/list', tools });
    advertised = copyJson(tools);
  }

  function check() {
    latestList = sendIfChanged().catch((thrown) => onListFailure(messageOf(thrown)));
  }

  return {
    advertise() {
      lastListed = undefined;
      check();
    },

    /** A browser announces a change late, so this lists the tools itself, and resolves once the relay has been told. */
    async catchUp() {
      check();
      let awaited;
      while (awaited !== latestList) {
        awaited = latestList;
        await awaited;
      }
    },

    /** @param {string} name */
    contractOf: (name) => contractsByName.get(name),
  };
}
