/** Synchronises the URL and the store, so that reload, Back and Forward restore each scene and view. */
import { createAddress, openAddress, findLinkParamNames } from '../store/address.ts';
import { getView, type LabState } from '../store/state.ts';
import { browserStorage } from '../store/storage.ts';
import type { LabStore } from '../store/store.ts';

/** Browsers rate-limit URL changes, and a drag in the inspector would cause one per frame. */
const REPLACE_DELAY_MS = 250;

/** The `history.state` of an entry. Entries with the same `workspaceId` are views of one opened scene. */
interface HistoryEntry {
  id: number;
  workspaceId?: string;
}

const getCurrentUrl = (): URL => new URL(location.href);
const getCurrentEntry = (): HistoryEntry | null => history.state as HistoryEntry | null;

const getNavigationType = (): NavigationTimingType | undefined =>
  (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[])[0]?.type;

/**
 * A reload requests the URL from before `beforeunload`, but committing a text field in that event can create a draft
 * and change the URL.
 */
function preserveUrlOnReload(): void {
  const address = browserStorage.loadInTab('address');
  if (address && getNavigationType() === 'reload') history.replaceState(getCurrentEntry(), '', address);
  browserStorage.saveInTab('address', '');
  window.addEventListener('pagehide', () => browserStorage.saveInTab('address', location.href));
}

/** Resolves once the initial URL has been opened. */
export function startNavigation(store: LabStore): Promise<void> {
  const { getState } = store.state;
  let entry: HistoryEntry | undefined;
  /** The state that the URL was last written from. Undefined while a URL is being opened. */
  let writtenState: LabState | undefined;
  /** The parameters of the link that opened the scene, such as `tick`, which are kept up to date. */
  let linkParamNames: string[] = [];
  let pendingNavigation = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;

  function writeUrl(): void {
    clearTimeout(timer);
    timer = undefined;
    // Back may already have changed the entry, with its `popstate` event still pending.
    if (!writtenState || !entry || getCurrentEntry()?.id !== entry.id) return;
    const state = getState();
    const hasSceneChanged = state.openCount !== writtenState.openCount;
    if (hasSceneChanged) linkParamNames = [];
    const url = createAddress(state, getCurrentUrl(), linkParamNames, store.actions.getRunTick());
    // Each scene and view gets a history entry, except in an iframe, which shares its parent's history.
    const shouldPush =
      (hasSceneChanged || getView(state) !== getView(writtenState)) &&
      url.href !== getCurrentUrl().href &&
      !state.isEmbedded;
    const isUnchanged = entry.workspaceId === state.workspaceId && url.href === getCurrentUrl().href;
    entry = { id: shouldPush ? Math.random() : entry.id, workspaceId: state.workspaceId };
    writtenState = state;
    if (isUnchanged) return;
    history[shouldPush ? 'pushState' : 'replaceState'](entry, '', url);
  }

  async function openCurrentUrl(canPlay: boolean): Promise<void> {
    const url = getCurrentUrl();
    const currentEntry = getCurrentEntry() ?? { id: Math.random() };
    const isSceneOpen = currentEntry.workspaceId === getState().workspaceId;
    history.replaceState(currentEntry, '');
    entry = currentEntry;
    writtenState = undefined;
    await openAddress(store, url, currentEntry.workspaceId, canPlay);
    writtenState = getState();
    if (!isSceneOpen) linkParamNames = writtenState.notice ? [] : findLinkParamNames(url, writtenState);
    // The scene may have become a draft since this entry was made.
    if (currentEntry.workspaceId === writtenState.workspaceId) return writeUrl();
    // A link that could not be opened stays as it is, and is tried again by a reload.
    if (writtenState.notice || getCurrentEntry()?.id !== currentEntry.id) return;
    entry = { ...currentEntry, workspaceId: writtenState.workspaceId };
    history.replaceState(entry, '');
  }

  store.state.subscribe((state, previous) => {
    const hasLocationChanged =
      state.openCount !== previous.openCount ||
      state.draft !== previous.draft ||
      state.preset !== previous.preset ||
      state.audit !== previous.audit ||
      (state.maximised !== previous.maximised && writtenState) ||
      getView(state) !== getView(previous);
    // The microtask merges the store updates of one action into one entry.
    if (hasLocationChanged) queueMicrotask(writeUrl);
    else if (state.inspected !== previous.inspected || linkParamNames.length > 0)
      timer ??= setTimeout(writeUrl, REPLACE_DELAY_MS);
  });
  window.addEventListener('beforeunload', () => timer && writeUrl());
  // The iframes of one page would share the saved URL.
  if (window === window.top) preserveUrlOnReload();
  // Navigating to the current URL preserves `history.state`, but the URL must take precedence.
  if (getNavigationType() === 'navigate') history.replaceState(null, '');
  window.addEventListener(
    'popstate',
    () => void (pendingNavigation = pendingNavigation.then(() => openCurrentUrl(true))),
  );
  // A page that opens paused, as it does with reduced motion, also resumes paused.
  pendingNavigation = store.restored.then(() => openCurrentUrl(getState().playing));
  return pendingNavigation;
}
