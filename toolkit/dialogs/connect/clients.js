/** @import { ConnectText } from './text.js' */

/** @param {object} value */
const json = (value) => JSON.stringify(value, null, 2);

/** Cursor's limit on the length of a server's name and a tool's name together. */
const CURSOR_NAME_LIMIT = 60;
/** The relay adds these to the page's tools. */
const FIXED_TOOLS = ['webmcp_list_tools', 'webmcp_call_tool'];

/**
 * The length of the name that a client sees. For a name that strict clients refuse, that is the relay's alias: up to
 * 57 characters of the name, and 7 more.
 * @param {string} name
 */
const listedLength = (name) => (/^[\w-]{1,64}$/.test(name) ? name.length : Math.min(name.length, 57) + 7);

/**
 * @param {string} serverName
 * @param {string[]} toolNames
 * @param {ConnectText} text
 */
function cursorWarning(serverName, toolNames, text) {
  const tools = [...toolNames, ...FIXED_TOOLS]
    .filter((name) => serverName.length + listedLength(name) > CURSOR_NAME_LIMIT)
    .map((name) => ({ name }));
  return { heading: text.tooLongForCursor(CURSOR_NAME_LIMIT), tools };
}

/**
 * How each MCP client is told about the page.
 * @param {{ name: string, relayUrl: string, token: string, stdioCommand: string[] | null, toolNames: string[] }} server
 * @param {ConnectText} text
 * @returns {{ label: string, hint: string, code: string, warning?: ReturnType<typeof cursorWarning> }[]}
 */
export function clientSetups({ relayUrl, token, stdioCommand, toolNames, ...server }, text) {
  const name = server.name.replace(/^\W+|[^\w-]+/g, '_');
  const url = `${relayUrl}/mcp`;
  const headers = { Authorization: `Bearer ${token}` };
  const header = `Authorization: ${headers.Authorization}`;
  const setups = [
    {
      label: 'Claude Code',
      hint: text.addToClaudeCode,
      code: `claude mcp add --transport http ${name} ${url} --header "${header}"`,
    },
    {
      label: 'Cursor',
      hint: text.addToCursor,
      code: json({ mcpServers: { [name]: { url, headers } } }),
      warning: cursorWarning(name, toolNames, text),
    },
    {
      label: 'Codex',
      hint: text.addToCodex,
      code: `[mcp_servers.${name}]\nurl = "${url}"\nhttp_headers = { Authorization = "${headers.Authorization}" }`,
    },
    { label: 'VS Code', hint: text.addToVsCode, code: json({ servers: { [name]: { type: 'http', url, headers } } }) },
    { label: text.otherClient, hint: text.addOverHttp, code: `${url}\n${header}` },
  ];
  if (!stdioCommand) return setups;
  const [command, ...args] = stdioCommand;
  const code = json({ mcpServers: { [name]: { command, args, env: { WEBMCP_LAB_TOKEN: token } } } });
  return [...setups, { label: text.commandClient, hint: text.addOverStdio, code }];
}
