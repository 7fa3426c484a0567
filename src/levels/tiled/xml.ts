/** Converts Tiled's XML to the structure of its JSON, so that one reader serves both. Numbers remain strings. */
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../support/input-error.ts';
import { convertScalar } from './properties.ts';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

export function parseTiledXml(text: string): Json {
  try {
    const root = parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root!;
    return { ...convertElement(root), type: root.name };
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('not valid XML (nested too deeply)');
    if (!(error instanceof XmlError)) throw error;
    const line = error.line + /^\s*/.exec(text)![0].split('\n').length - 1;
    throw new InputError(
      `line ${line}, column ${error.column}: not valid XML (${error.message.split(' (line')[0].slice(0, 100)})`,
    );
  }
}

function getChildElements({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

function convertElement(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const lists: Record<string, Json[]> = {};
  const append = (list: string, item: Json): unknown => (lists[list] ??= []).push(item);
  const holdsLayers = element.name === 'map' || element.name === 'group';
  for (const child of getChildElements(element)) {
    const { name, attributes } = child;
    if (holdsLayers && LAYER_TYPES.has(name))
      append('layers', { ...convertElement(child), type: LAYER_TYPES.get(name) });
    else if (element.name !== 'template' && ['tileset', 'tile', 'object'].includes(name))
      append(`${name}s`, convertElement(child));
    else if (name === 'properties') json.properties = convertProperties(child);
    else if (name === 'data') Object.assign(json, convertTileData(child));
    else if (name === 'image') Object.assign(json, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (name === 'polygon' || name === 'polyline') json[name] = parsePoints(attributes.points ?? '');
    else if (
      ['tileset', 'object', 'objectgroup', 'tileoffset', 'grid', 'ellipse', 'capsule', 'point', 'text'].includes(name)
    )
      json[name] = convertElement(child);
  }
  return Object.assign(json, lists);
}

/** As in JSON, the value of a class is an object of its members, and that of a list is an array of typed items. */
function convertProperties(list: XmlElement): Json[] {
  return getChildElements(list).map((item) => {
    if (item.attributes.type === 'list') return { ...item.attributes, value: convertProperties(item) };
    if (item.attributes.type !== 'class') return { value: item.text, ...item.attributes };
    const members = getChildElements(item).flatMap(convertProperties);
    const entries = members.map((member) => [member.name, convertScalar(member)]);
    return { ...item.attributes, value: Object.fromEntries(entries) };
  });
}

function parsePoints(text: string): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(',');
    return { x, y };
  });
}

function convertTileData(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const getCellData = (parent: XmlElement): unknown =>
    encoding ? parent.text : getChildElements(parent).map((tile) => tile.attributes.gid ?? 0);
  const chunks = getChildElements(data).filter(({ name }) => name === 'chunk');
  if (chunks.length === 0) return { encoding, compression, data: getCellData(data) };
  return { encoding, compression, chunks: chunks.map((chunk) => ({ ...chunk.attributes, data: getCellData(chunk) })) };
}
