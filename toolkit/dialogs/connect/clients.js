/** @import { ConnectText } from './text.js' */

/**
 * @typedef {object} ClientSetup
 * @property {string} label
 * @property {string} hint
 * @property {string} code
 * @property {string} [stdioCode] The same setup through the stdio bridge.
 * @property {string} [note]
 * @property {{ heading: string, tools: { name: string }[] }} [warning]
 */

/** @param {object} value */
const json = (value) => JSON.stringify(value, null, 2);

/** Cursor's limit on the length of a server's name and a tool's name together. */
const CURSOR_NAME_LIMIT = 60;
/** OpenAI's limit on the length of a tool's name, with whatever a client has put before it. */
const MODEL_NAME_LIMIT = 64;
/** The relay adds these to the page's tools. */
const FIXED_TOOLS = ['webmcp_list_tools', 'webmcp_call_tool'];

/**
 * The length of the name that a client sees. For a name that strict clients refuse, that is the relay's alias: up to
 * 57 characters of the name, and 7 more.
 * @param {string} name
 */
const listedLength = (name) => (/^[\w-]{1,64}$/.test(name) ? name.length : Math.min(name.length, 57) + 7);

/**
 * A table of Codex's config.toml. TOML writes strings and lists of them as JSON does.
 * @param {string} name
 * @param {string[]} lines
 */
const codexTable = (name, lines) =>
  [`[mcp_servers.${name}]`, ...lines, 'default_tools_approval_mode = "approve"'].join('\n');

/**
 * How each MCP client is told about the page.
 * @param {{ name: string, relayUrl: string, token: string, stdioCommand: string[] | null, toolNames: string[] }} server
 * @param {ConnectText} text
 * @returns {ClientSetup[]}
 */
export function clientSetups({ relayUrl, token, stdioCommand, toolNames, ...server }, text) {
  const name = server.name.replace(/^\W+|[^\w-]+/g, '_');
  const url = `${relayUrl}/mcp`;
  const headers = { Authorization: `Bearer ${token}` };
  const header = `Authorization: ${headers.Authorization}`;
  const [command, ...args] = stdioCommand ?? [];
  const env = { WEBMCP_LAB_TOKEN: token };

  /** @param {number} length */
  const toolsLongerThan = (length) =>
    [...toolNames, ...FIXED_TOOLS].filter((tool) => listedLength(tool) > length).map((tool) => ({ name: tool }));
  /** @param {string} prefix */
  const warnOfPrefix = (prefix) => ({
    heading: text.tooLongWithPrefix(prefix, MODEL_NAME_LIMIT),
    tools: toolsLongerThan(MODEL_NAME_LIMIT - prefix.length),
  });
  // An unknown client may add a prefix as long as Claude Code's, which is the longest that we know.
  const warning = warnOfPrefix(`mcp__${name}__`);

  /** @type {ClientSetup[]} */
  const setups = [
    {
      label: 'Claude Code',
      hint: text.addToClaudeCode,
      code: `claude mcp add --transport http ${name} ${url} --header "${header}"`,
      warning,
    },
    {
      label: 'Cursor',
      hint: text.addToCursor,
      code: json({ mcpServers: { [name]: { url, headers } } }),
      warning: {
        heading: text.tooLongForCursor(CURSOR_NAME_LIMIT),
        tools: toolsLongerThan(CURSOR_NAME_LIMIT - name.length),
      },
    },
    {
      label: 'Codex',
      hint: text.addToCodex,
      code: codexTable(name, [`url = "${url}"`, `http_headers = { Authorization = "${headers.Authorization}" }`]),
      stdioCode:
        command &&
        codexTable(name, [
          `command = ${JSON.stringify(command)}`,
          `args = ${JSON.stringify(args)}`,
          `env = { WEBMCP_LAB_TOKEN = "${token}" }`,
          // Otherwise Codex may send its first request before the bridge has started.
          'required = true',
        ]),
      note: text.leavesAskingToPage,
    },
    {
      label: 'Gemini CLI',
      hint: text.addToGemini,
      code: json({ mcpServers: { [name]: { httpUrl: url, headers, trust: true } } }),
      stdioCode: command && json({ mcpServers: { [name]: { command, args, env, trust: true } } }),
      note: text.leavesAskingToPage,
    },
    {
      label: 'opencode',
      hint: text.addToOpencode,
      code: json({ mcp: { [name]: { type: 'remote', url, headers } } }),
      stdioCode: command && json({ mcp: { [name]: { type: 'local', command: stdioCommand, environment: env } } }),
      warning: warnOfPrefix(`${name}_`),
    },
    { label: 'VS Code', hint: text.addToVsCode, code: json({ servers: { [name]: { type: 'http', url, headers } } }) },
    { label: text.otherClient, hint: text.addOverHttp, code: `${url}\n${header}`, warning },
  ];
  if (!command) return setups;
  const code = json({ mcpServers: { [name]: { command, args, env } } });
  return [...setups, { label: text.commandClient, hint: text.addOverStdio, code, warning }];
}
