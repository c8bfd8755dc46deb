// The least agent that can be written with each library. Usage: library-agent.ts LIBRARY MODEL_URL SETUP
import { importFrom } from './install.ts';

const [library, baseURL, setup = ''] = process.argv.slice(2);
const [url, header = ''] = setup.split('\n');
const headers = Object.fromEntries([header.split(': ')]);
const PROMPT = 'Use the page.';
const MAX_TURNS = 50;

if (library === 'ai') {
  const { streamText, stepCountIs } = await importFrom(library, 'ai');
  const { createMCPClient } = await importFrom(library, '@ai-sdk/mcp');
  const { createOpenAICompatible } = await importFrom(library, '@ai-sdk/openai-compatible');
  const client = await createMCPClient({ transport: { type: 'http', url, headers } });
  const model = createOpenAICompatible({ name: 'stand-in', baseURL, apiKey: 'dummy' })('stand-in');
  await streamText({ model, tools: await client.tools(), prompt: PROMPT, stopWhen: stepCountIs(MAX_TURNS) }).text;
} else {
  const agents = await importFrom('openai-agents', '@openai/agents');
  const { OpenAI } = await importFrom('openai-agents', 'openai');
  agents.setDefaultOpenAIClient(new OpenAI({ baseURL, apiKey: 'dummy' }));
  agents.setOpenAIAPI('chat_completions');
  const server = new agents.MCPServerStreamableHttp({ name: 'page', url, requestInit: { headers } });
  await server.connect();
  const agent = new agents.Agent({ name: 'agent', model: 'stand-in', mcpServers: [server] });
  await (await agents.run(agent, PROMPT, { stream: true, maxTurns: MAX_TURNS })).completed;
}
// The MCP connection would keep the process alive.
process.exit();
