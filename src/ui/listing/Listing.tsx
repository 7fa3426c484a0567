import { useEffect, useState } from 'react';
import { getSourceText, LISTING_IDS, LISTINGS, type ListingId } from '../../listing/listing.ts';
import { loadListing, type LoadedListing } from '../../listing/load.ts';
import { CodePane } from './CodePane.tsx';
import { CopyButtons } from './CopyButtons.tsx';
import { Stepper } from './Stepper.tsx';
import './listing.css';

/** A standalone implementation of an algorithm, to read and to copy. Some can also be stepped beside a picture. */
export default function Listing({ id }: { id: string }) {
  const knownId = LISTING_IDS.find((other) => other === id);
  if (knownId) return <KnownListing key={knownId} id={knownId} />;
  return (
    <p role="alert" className="warning">
      There is no listing “{id}”. The listings are {LISTING_IDS.join(', ')}.
    </p>
  );
}

function KnownListing({ id }: { id: ListingId }) {
  const { title, isStepped } = LISTINGS[id];
  const [loaded, setLoaded] = useState<LoadedListing>();
  const [hasFailed, setHasFailed] = useState(false);
  useEffect(() => void loadListing(id).then(setLoaded, () => setHasFailed(true)), [id]);

  return (
    <figure className="listing" aria-label={`${title}: the code`} data-listing={id}>
      <div className="listing-head">
        <strong>{title}</strong>
        {loaded && <CopyButtons id={id} source={getSourceText(loaded.listing)} />}
      </div>
      {loaded?.figure ? (
        <Stepper listing={loaded.listing} figure={loaded.figure} />
      ) : loaded ? (
        <CodePane lines={loaded.listing.lines} />
      ) : (
        <p className="listing-placeholder" data-stepped={isStepped} role={hasFailed ? 'alert' : undefined}>
          {hasFailed ? 'The code could not be loaded. Check the connection and reload the page.' : 'Loading the code…'}
        </p>
      )}
    </figure>
  );
}
