/** How a published scene is addressed and embedded. Share and `export-site` print the same text. */
import { toPrintable } from '../support/format.ts';
import type { Scene } from './schema.ts';

/** In px. Each further pair of viewports adds a row. */
const MIN_IFRAME_HEIGHT = 480;
const ROW_HEIGHT = 160;
const HTML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The path of the scene with this file `stem`, relative to an exported site. */
export const getSiteScenePath = (stem: string): string => `scenes/${stem}.json`;

/** Formats the query string for `params`, without its `?`. Slashes, which a query may hold, stay readable. */
export function formatQuery(params: Record<string, string | undefined>): string {
  const entries = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return new URLSearchParams(entries).toString().replaceAll('%2F', '/');
}

const escapeAttribute = (text: string): string =>
  toPrintable(text).replace(/[&<>"]/g, (character) => HTML_ENTITIES[character]);

export const computeIframeHeight = (laneCount: number): number =>
  MIN_IFRAME_HEIGHT + ROW_HEIGHT * Math.floor(Math.max(0, laneCount - 1) / 2);

/** Formats the HTML that embeds `scene`. `address` must have the parameter `embed`. */
export function formatIframe(address: string, { title, lanes }: Scene): string {
  const height = computeIframeHeight(lanes.length);
  const attributes = `src="${escapeAttribute(address)}" title="${escapeAttribute(title)}" width="100%" height="${height}"`;
  return `<iframe ${attributes} style="border: 0" loading="lazy"></iframe>`;
}
