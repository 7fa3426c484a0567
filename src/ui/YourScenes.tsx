import { Trash2 } from 'lucide-react';
import { Popover } from 'radix-ui';
import { getVersionKey } from '../store/drafts.ts';
import type { DraftRow } from '../store/state.ts';
import { pluralizeNoun } from '../support/format.ts';
import { IconButton } from './controls/IconButton.tsx';
import { useActions, useLab } from './use-lab.ts';

const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Lists the drafts in browser storage. Earlier versions of a scene are grouped under its latest. */
export function YourScenes() {
  const drafts = useLab((state) => state.drafts);
  const isPersistent = useLab((state) => state.isStoragePersistent);
  const versionsByKey = Map.groupBy(drafts, getVersionKey);
  return (
    <>
      <p className="faint">
        Scenes that you change or open from a file are kept in this browser, for {location.host} alone. Another address
        or port has its own list.
        {!isPersistent && ' The browser may clear them when it is short of space, so Save what matters.'}
      </p>
      <ul className="drafts">
        {[...versionsByKey].map(([key, [latest, ...earlier]]) => {
          return (
            <li key={key}>
              <DraftListRow row={latest} />
              {earlier.length > 0 && (
                <details>
                  <summary className="faint">{pluralizeNoun(earlier.length, 'earlier version')}</summary>
                  {earlier.map((row) => (
                    <DraftListRow key={row.id} row={row} />
                  ))}
                </details>
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

/**
 * A deleted row keeps its position and has no control where its delete button was, so a double click deletes only once.
 */
function DraftListRow({ row: { id, title, savedAt, contents, status } }: { row: DraftRow }) {
  const { openDraft, removeDraft, restoreDraft } = useActions();
  const isOpen = useLab((state) => state.draft === id);
  const description = (
    <>
      <span className="wrapping">{title}</span>
      <small className="faint wrapping">{contents}</small>
      <small className={status === 'not kept' ? 'warning' : 'faint'}>
        {status === 'kept'
          ? DATE_FORMAT.format(savedAt)
          : status === 'deleted'
            ? 'Deleted'
            : 'Not kept: lost on a reload'}
      </small>
    </>
  );
  if (status === 'deleted') {
    return (
      <div className="draft-row row" data-deleted>
        <span className="draft">{description}</span>
        <button
          className="chip"
          aria-label={`Undo deleting ${title}`}
          ref={focusIfNothingFocused}
          onClick={() => restoreDraft(id)}
        >
          Undo
        </button>
      </div>
    );
  }
  return (
    <div className="draft-row row" aria-current={isOpen}>
      <Popover.Close className="draft" onClick={() => void openDraft(id)}>
        {description}
      </Popover.Close>
      <IconButton label={`Delete ${title}`} icon={Trash2} onClick={() => void removeDraft(id)} />
    </div>
  );
}

function focusIfNothingFocused(button: HTMLButtonElement | null): void {
  if (document.activeElement === document.body) button?.focus();
}
