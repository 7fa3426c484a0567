/** The user's code applies across scenes, so it is also stored independently of any scene. */
import type { StoreApi } from 'zustand/vanilla';
import type { KeyValueStorage } from './storage.ts';
import type { LabState } from './state.ts';
import type { UserCode } from '../user-code/program.ts';

/** The entry file's text. */
const KEY = 'code';
/** The rest of a `UserCode`, as JSON. */
const FILES_KEY = 'code-files';

/**
 * Resolves once the stored code is loaded. Write failures are ignored, because the draft with the same code reports
 * them.
 */
export async function persistUserCode(store: StoreApi<LabState>, storage: KeyValueStorage): Promise<void> {
  let savedCode: unknown;
  store.subscribe(({ trustedCode }) => {
    if (trustedCode === null || trustedCode === savedCode) return;
    savedCode = trustedCode;
    storage.save(saveInTab(storage, trustedCode)).catch(() => {});
  });
  // Another tab may have saved other code since, so this tab's copy comes first.
  const isInTab = storage.loadInTab(KEY) !== null;
  const load = async (key: string) => (isInTab ? storage.loadInTab(key) : storage.load(key).catch(() => undefined));
  const [code, files] = await Promise.all([load(KEY), load(FILES_KEY)]);
  if (typeof code !== 'string' || store.getState().trustedCode !== null) return;
  const trustedCode: UserCode = { code, ...(typeof files === 'string' && JSON.parse(files)) };
  savedCode = trustedCode;
  saveInTab(storage, trustedCode);
  store.setState({ trustedCode });
}

/** Returns the entries that it saved. */
function saveInTab(storage: KeyValueStorage, { code, ...otherFiles }: UserCode): Record<string, string> {
  const entries = { [KEY]: code, [FILES_KEY]: JSON.stringify(otherFiles) };
  for (const [key, value] of Object.entries(entries)) storage.saveInTab(key, value);
  return entries;
}
