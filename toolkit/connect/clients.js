/** @import { ConnectText } from './text.js' */

/** @param {object} value */
const json = (value) => JSON.stringify(value, null, 2);

/**
 * How each MCP client is told about the page.
 * @param {{ name: string, relayUrl: string, token: string, stdioCommand: string[] | null }} server
 * @param {ConnectText} text
 */
export function clientSetups({ relayUrl, token, stdioCommand, ...server }, text) {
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
    { label: 'Cursor', hint: text.addToCursor, code: json({ mcpServers: { [name]: { url, headers } } }) },
    { label: 'VS Code', hint: text.addToVsCode, code: json({ servers: { [name]: { type: 'http', url, headers } } }) },
    { label: text.otherClient, hint: text.addOverHttp, code: `${url}\n${header}` },
  ];
  if (!stdioCommand) return setups;
  const [command, ...args] = stdioCommand;
  const code = json({ mcpServers: { [name]: { command, args, env: { WEBMCP_LAB_TOKEN: token } } } });
  return [...setups, { label: text.commandClient, hint: text.addOverStdio, code }];
}
