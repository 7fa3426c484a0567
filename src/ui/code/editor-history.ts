/** The code editor is destroyed when its view closes, so its undo history is kept in the tab's storage. */
import { historyField } from '@codemirror/commands';
import { EditorState, type Extension } from '@codemirror/state';
import { browserStorage } from '../../store/storage.ts';

const KEY = 'code-editor';
const FIELDS = { history: historyField };

export function saveEditorState(state: EditorState): void {
  browserStorage.saveInTab(KEY, JSON.stringify(state.toJSON(FIELDS)));
}

/** Returns undefined unless the saved document equals `code`, since its history applies to no other text. */
export function loadEditorState(code: string, extensions: Extension): EditorState | undefined {
  const saved = JSON.parse(browserStorage.loadInTab(KEY) ?? 'null') as { doc: string } | null;
  return saved?.doc === code ? EditorState.fromJSON(saved, { extensions }, FIELDS) : undefined;
}
