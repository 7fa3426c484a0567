// Resolves an import of `src/listing/examples/ID.ts?listing` to a module that exports that file's `Listing`.
import type { Plugin } from 'vite';

export const listings: Plugin = {
  name: 'listings',
  enforce: 'pre',
  transform: {
    filter: { id: /\.ts\?listing$/ },
    async handler(source, id) {
      // Imported lazily: the parsers are slow to load, and most builds and tests use no listing.
      const { compileListing } = await import('./compile.ts');
      return { code: compileListing(id.slice(0, id.lastIndexOf('?')), source), map: null };
    },
  },
};
