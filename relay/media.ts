// Images, audio and files in a result. MCP wants bare base64, and a page has data URLs from a canvas or a FileReader.
import { unescape as decodePercents } from 'node:querystring';
import { isSpecType } from '@modelcontextprotocol/server';
import { isRecord } from '../toolkit/core/json.js';

const DATA_URL_START = /^\s*data:([^;,]*)([^,]*),/i;

/** The URL's own type counts, because a canvas gives a PNG when it is asked for a format that it doesn't have. */
function unpack(holder: Record<string, unknown>, field: 'data' | 'blob') {
  const url = holder[field];
  if (typeof url !== 'string') return holder;
  const [start, mimeType, parameters = ''] = DATA_URL_START.exec(url) ?? [];
  if (!start) return holder;
  const body = decodePercents(url.slice(start.length));
  const base64 = /;base64$/i.test(parameters) ? body : Buffer.from(body).toString('base64');
  return { ...holder, [field]: base64, mimeType: mimeType || holder.mimeType };
}

/** An app's own data may have nodes of the type `image` too, as an editor's document does. Their `data` is no text. */
const isMedia = (block: unknown): block is Record<string, unknown> =>
  isRecord(block) &&
  (block.type === 'image' || block.type === 'audio') &&
  'data' in block &&
  (typeof block.data === 'string' || 'mimeType' in block);

/** The block with base64 in place of a data URL. Any other block is returned as it is. */
export function withoutDataUrl(block: unknown) {
  if (isMedia(block)) return unpack(block, 'data');
  if (!isRecord(block) || !isRecord(block.resource) || typeof block.resource.blob !== 'string') return block;
  return { ...block, resource: unpack(block.resource, 'blob') };
}

/** Says what is wrong with an image or audio that no client could use. Undefined for any other block. */
export function faultInMedia(block: unknown) {
  if (!isMedia(block) || (block.data && isSpecType.ContentBlock(block))) return undefined;
  const cause = block.data ? 'needs a mimeType and base64 as its data, or else a data URL' : 'is empty';
  return `The tool ran, so don't repeat the call. Its ${block.type} was left out, because it ${cause}.`;
}
