/** What the Naive hook's five changes cost a real MCP client, from `npm run numbers`. A test checks these figures. */
export const NAIVE_CLIENT_COST = { listRequests: 40, kilobytes: 92 };
