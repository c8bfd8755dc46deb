// As much of each provider's streaming API as it takes to read a request, and to answer it with a tool call.

export interface ModelRequest {
  /** As the program sent them, each with at least a name. */
  tools: { name: string; description?: string }[];
  /** The result of the latest tool call, as the model would read it. */
  lastResult: string;
}

export interface ModelApi<Body = never> {
  read(body: Body): ModelRequest;
  /** The server-sent events of an answer that calls one tool. */
  call(name: string, input: object, id: string): object[];
}

interface ChatBody {
  tools?: { function: ModelRequest['tools'][number] }[];
  messages: { role: string; content: unknown }[];
}

const asText = (value: unknown) => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export const CHAT_COMPLETIONS: ModelApi<ChatBody> = {
  read: ({ tools = [], messages }) => ({
    tools: tools.map((tool) => tool.function),
    lastResult: asText(messages.findLast(({ role }) => role === 'tool')?.content),
  }),
  call(name, input, id) {
    const tool_calls = [{ index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }];
    return [{ id, choices: [{ index: 0, delta: { role: 'assistant', tool_calls }, finish_reason: 'tool_calls' }] }];
  },
};

interface GeminiBody {
  tools?: { functionDeclarations?: ModelRequest['tools'] }[];
  contents: { parts: { functionResponse?: { response: unknown } }[] }[];
}

export const GEMINI: ModelApi<GeminiBody> = {
  read: ({ tools = [], contents }) => ({
    tools: tools.flatMap((tool) => tool.functionDeclarations ?? []),
    lastResult: asText(
      contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? [])).at(-1)?.response,
    ),
  }),
  call: (name, args) => [
    { candidates: [{ content: { role: 'model', parts: [{ functionCall: { name, args } }] }, finishReason: 'STOP' }] },
  ],
};
