/** Loads a listing and its figure on demand. `build/listing/` compiles each listing from its source file. */
import type { Figure } from './figure.ts';
import { LISTINGS, type Listing, type ListingId } from './listing.ts';
import type { SteppedListing } from './record.ts';

const listingLoaders = import.meta.glob<Listing>('./examples/*.ts', { query: '?listing', import: 'default' });
const figureLoaders = import.meta.glob<Figure>('./figures/*.ts', { import: 'figure' });

export type LoadedListing = { listing: Listing; figure?: undefined } | { listing: SteppedListing; figure: Figure };

export async function loadListing(id: ListingId): Promise<LoadedListing> {
  const [listing, figure] = await Promise.all([
    listingLoaders[`./examples/${id}.ts`](),
    LISTINGS[id].isStepped ? figureLoaders[`./figures/${id}.ts`]() : undefined,
  ]);
  return { listing, figure } as LoadedListing;
}
