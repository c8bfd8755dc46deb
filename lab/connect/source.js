/** @import { ToolSource } from '../../toolkit/core/types.ts' */
/** @import { Turn } from '../agent.js' */
/** @import { Lab } from '../lab.js' */

import { useLanguage } from '../../common/ui/language.js';
import { readInput } from '../../toolkit/core/calls/validate.js';
import { unknownTool } from '../../toolkit/core/errors.js';
import { pageTools } from '../../toolkit/core/page-tools.js';
import { createAgent } from '../agent.js';
import { text } from './text.js';

const TURNS_KEPT = 50;

/**
 * Gives the relay the browser's own list of tools, not the toolkit's registry, so that a real client meets the teaching
 * hooks' faults too. `turns` holds each recent call's answer, checked against the screen.
 * @param {Lab} lab
 * @returns {ToolSource & { turns: Map<unknown, Turn> }}
 */
export function createLabSource({ runtime, lastAnswerOf }) {
  const tools = pageTools(runtime.modelContext);
  const agent = createAgent(async () => tools, lastAnswerOf);
  const turns = new Map();

  return {
    ...tools,
    turns,
    async summarize(name, input) {
      const contract = (await tools.list()).find((tool) => tool.name === name);
      if (!contract) throw unknownTool(name);
      const { args } = await readInput(input, contract);
      return text[useLanguage.getState().language].summaries[name]?.(args);
    },
    async call(name, input, { signal, callId } = {}) {
      const turn = await agent.call(name, typeof input === 'object' && input !== null ? input : {}, signal);
      turns.set(callId, turn);
      if (turns.size > TURNS_KEPT) turns.delete(turns.keys().next().value);
      if (turn.status === 'ok') return turn.result;
      throw turn.status === 'missing' ? unknownTool(name) : turn.result;
    },
  };
}
