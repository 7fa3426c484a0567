import { javascript } from '@codemirror/lang-javascript';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, Prec } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import { useEffect, useEffectEvent, useRef } from 'react';
import { formatCount } from '../../support/format.ts';
import { LIMITS } from '../../support/limits.ts';
import type { SourceFile } from '../../user-code/merge-files.ts';
import { createFileHandlers } from './file-transfer.ts';
import { loadEditorState, saveEditorState } from './editor-history.ts';

/** The colours are in the style sheet, which has a light and a dark set. */
const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
  { tag: [tags.string, tags.regexp, tags.typeName], color: 'var(--good)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--accent)' },
]);

interface EditorProps {
  code: string;
  /** The accessible name. */
  label?: string;
  /** The line to underline, with `message` as its diagnostic. */
  line?: number;
  message?: string;
  /** Whether the page opens the dropped files that are not source code. */
  hasImporter?: boolean;
  /** Whether the undo history persists after an unmount or a reload. */
  keepsHistory?: boolean;
  onChange(code: string): void;
  /** Receives dropped or pasted source files: one, unless `hasImporter`. The user must be able to undo the change. */
  onFiles(files: SourceFile[]): void;
  onReject(message: string): void;
  onSubmit(): void;
}

/** Tab is not bound, so it moves the focus and the editor is not a keyboard trap. */
export function Editor({
  code,
  label = 'Your algorithm',
  line,
  message = '',
  hasImporter = false,
  keepsHistory = false,
  onChange,
  onFiles,
  onReject,
  onSubmit,
}: EditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const handleChange = useEffectEvent((text: string) => text !== code && onChange(text));
  const rejectOversize = useEffectEvent(() =>
    onReject(`That was not added: the limit for code is ${formatCount(LIMITS.codeCharacters)} characters.`),
  );
  const receiveFiles = useEffectEvent((files: SourceFile[]) =>
    files.some(({ text }) => text.length > LIMITS.codeCharacters) ? rejectOversize() : onFiles(files),
  );
  const reportError = useEffectEvent(onReject);
  const handleSubmit = useEffectEvent(onSubmit);
  const getInitialCode = useEffectEvent(() => code);
  const getInitialLabel = useEffectEvent(() => label);

  useEffect(() => {
    const extensions = [
      Prec.high(keymap.of([{ key: 'Mod-Enter', run: () => (handleSubmit(), true) }])),
      basicSetup,
      createFileHandlers({
        onSources: (files) => receiveFiles(files),
        onError: (text) => reportError(text),
        hasImporter,
      }),
      javascript({ typescript: true }),
      syntaxHighlighting(HIGHLIGHTS),
      // Wrap lines, so that no part of untrusted code is hidden by horizontal overflow.
      EditorView.lineWrapping,
      // An explicit tabindex marks the content, and so its scroll container, as keyboard-accessible.
      EditorView.contentAttributes.of({ 'aria-label': getInitialLabel(), tabindex: '0' }),
      EditorState.changeFilter.of(({ newDoc }) => newDoc.length <= LIMITS.codeCharacters || (rejectOversize(), false)),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && handleChange(state.doc.toString())),
    ];
    const doc = getInitialCode();
    const state = (keepsHistory && loadEditorState(doc, extensions)) || EditorState.create({ doc, extensions });
    const editor = new EditorView({ parent: parent.current!, state });
    view.current = editor;
    const saveState = (): void => void (keepsHistory && saveEditorState(editor.state));
    window.addEventListener('pagehide', saveState);
    return () => {
      window.removeEventListener('pagehide', saveState);
      saveState();
      editor.destroy();
    };
  }, [hasImporter, keepsHistory]);

  useEffect(() => {
    const { state } = view.current!;
    if (state.doc.eq(state.toText(code))) return;
    view.current!.dispatch({ changes: { from: 0, to: state.doc.length, insert: code } });
  }, [code]);

  useEffect(() => {
    const editor = view.current!;
    const { doc } = editor.state;
    const lines = line && line <= doc.lines ? [doc.line(line)] : [];
    const marks = lines.map(({ to, text }) => ({
      from: to - text.trimStart().length,
      to,
      severity: 'error' as const,
      message,
    }));
    editor.dispatch(setDiagnostics(editor.state, marks), {
      effects: marks.map(({ from }) => EditorView.scrollIntoView(from)),
    });
  }, [line, message]);

  return <div className="code-editor card" ref={parent} />;
}
