/** The registry of listings, and the types that the build compiles them to. A listing's source is `examples/ID.ts`. */

interface ListingEntry {
  title: string;
  /** The listing can be stepped, and has a figure in `figures/ID.ts`. */
  isStepped?: boolean;
}

const ENTRIES = {
  'box-test': { title: 'The AABB test', isStepped: true },
  'axis-separated': { title: 'Axis-separated movement', isStepped: true },
  'slab-sweep': { title: 'The swept AABB test', isStepped: true },
  sat: { title: 'The separating axis test', isStepped: true },
  grid: { title: 'The uniform grid', isStepped: true },
  quadtree: { title: 'The quadtree', isStepped: true },
  gjk: { title: 'GJK' },
  swept: { title: 'Swept movement' },
  character: { title: 'Character movement' },
  bvh: { title: 'The bounding volume hierarchy' },
  'sweep-and-prune': { title: 'Sweep and prune' },
  'spatial-hash': { title: 'The spatial hash' },
  nms: { title: 'Non-maximum suppression' },
  pixel: { title: 'Whole-pixel movement' },
} satisfies Record<string, ListingEntry>;

export type ListingId = keyof typeof ENTRIES;
export const LISTINGS: Record<ListingId, ListingEntry> = ENTRIES;
export const LISTING_IDS = Object.keys(LISTINGS) as ListingId[];

/** `kind` is the highlighting class, which is empty for plain text. */
export type Token = [text: string, kind: string];

/** The source range of a probe: a statement, or the head of an `if` or a loop. Line indices start at 0. */
export interface Site {
  functionName: string;
  firstLine: number;
  lastLine: number;
  text: string;
}

export interface Listing {
  lines: Token[][];
}

/** Returns the text of the listing's source file. */
export function getSourceText({ lines }: Listing): string {
  return lines.map((tokens) => `${tokens.map(([text]) => text).join('')}\n`).join('');
}
