// Keeps the relay's copy of a tab's tool list up to date.
/** @import { ToolContract, ToolSource } from '../types.ts' */
/** @import { ToolDefinition, ToolsChangedMessage, ToolsListMessage } from './protocol.ts' */
/** @import { UnlistedTool } from './types.ts' */
import { copyJson, sameJson } from '../json.js';
import { toDefinitions } from './definitions.js';

/**
 * @param {object} options
 * @param {(frame: ToolsListMessage | ToolsChangedMessage) => void} options.send
 * @param {() => ToolSource} options.getSource
 * @param {(tools: ToolDefinition[], unlisted: UnlistedTool[]) => void} options.onList
 * @param {(thrown: unknown) => void} options.onFailure
 */
export function createAdvertiser({ send, getSource, onList, onFailure }) {
  /** @type {ToolDefinition[] | undefined} */
  let advertised;
  /** @type {Map<string, ToolContract>} */
  let contractsByName = new Map();
  /** @type {readonly ToolContract[] | undefined} What the source last listed, unless it has announced a change since. */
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
    onList(tools, unlisted);
    if (sameJson(tools, advertised)) return;
    send({ type: advertised ? 'tools/changed' : 'tools/list', tools });
    advertised = copyJson(tools);
  }

  /** A browser announces a change late, so this lists the tools itself, and resolves once the relay has been told. */
  async function catchUp() {
    latestList = sendIfChanged().catch(onFailure);
    let awaited;
    while (awaited !== latestList) {
      awaited = latestList;
      await awaited;
    }
  }

  return {
    catchUp,
    advertise() {
      lastListed = undefined;
      catchUp();
    },
    /** @param {string} name */
    contractOf: (name) => contractsByName.get(name),
  };
}
