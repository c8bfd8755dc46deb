// The least agent that can be written with each library. Usage: library-agent.ts LIBRARY MODEL_URL SETUP

/** The project doesn't have these packages. This file is run from a copy, which has them beside it. */
const load = (name: string) => import(name);

const [library, baseURL, setup = ''] = process.argv.slice(2);
const [url, header = ''] = setup.split('\n');
const headers = Object.fromEntries([header.split(': ')]);
const PROMPT = 'Use the page.';
const MAX_TURNS = 50;

if (library === 'ai') {
  const { streamText, stepCountIs } = await load('ai');
  const { createMCPClient } = await load('@ai-sdk/mcp');
  const { createOpenAICompatible } = await load('@ai-sdk/openai-compatible');
  const client = await createMCPClient({ transport: { type: 'http', url, headers } });
  const model = createOpenAICompatible({ name: 'stand-in', baseURL, apiKey: 'dummy' })('stand-in');
  await streamText({ model, tools: await client.tools(), prompt: PROMPT, stopWhen: stepCountIs(MAX_TURNS) }).text;
} else {
  const agents = await load('@openai/agents');
  const { OpenAI } = await load('openai');
  agents.setDefaultOpenAIClient(new OpenAI({ baseURL, apiKey: 'dummy' }));
  agents.setOpenAIAPI('chat_completions');
  const server = new agents.MCPServerStreamableHttp({ name: 'page', url, requestInit: { headers } });
  await server.connect();
  const agent = new agents.Agent({ name: 'agent', model: 'stand-in', mcpServers: [server] });
  await (await agents.run(agent, PROMPT, { stream: true, maxTurns: MAX_TURNS })).completed;
}
// The MCP connection would keep the process alive.
process.exit();
