import { useState, type ReactNode } from 'react';
import { hasUntrustedCode } from '../../store/algorithm.ts';
import { getShownCode } from '../../store/code.ts';
import { getErrorMessage } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import { parseLocation } from '../../user-code/location.ts';
import { checkLimits, mergeFiles, type SourceFile } from '../../user-code/merge-files.ts';
import { isSameCode, normalizePath, toProgram, toUserCode } from '../../user-code/program.ts';
import { useActions, useLab } from '../use-lab.ts';
import { Editor } from './Editor.tsx';
import { readSourceFiles } from './file-transfer.ts';
import { FileBar } from './FileBar.tsx';
import { CheckResult } from './CheckResult.tsx';
import { useCode, useCodeActions } from './use-code.ts';

/** The files of the user's code, the editor of the selected one, and the result of the check. `tools` precede the files. */
export function ProgramEditor({ tools }: { tools: ReactNode }) {
  const { edit, replace, check } = useCodeActions();
  const { reportRejection } = useActions();
  const code = useLab(getShownCode);
  const isUntrusted = useLab(hasUntrustedCode);
  const outcome = useCode((state) => (isSameCode(state.outcome?.code, code) ? state.outcome : null));
  const message = outcome ? ('error' in outcome ? outcome.error : outcome.report.failure?.message) : undefined;
  const location = parseLocation(message ?? '');
  const program = toProgram(code);
  const { entry, files } = program;

  // A new failure selects the file that it is in.
  const [selection, setSelection] = useState({ path: entry, outcome });
  if (outcome !== selection.outcome) setSelection({ path: location?.file ?? selection.path, outcome });
  const selectFile = (path: string): void => setSelection({ path, outcome });
  const path = Object.hasOwn(files, selection.path) ? selection.path : entry;

  function addFiles(added: SourceFile[]): void {
    try {
      const merged = toUserCode(mergeFiles(program, added));
      // Untrusted code stays untrusted unless none of it remains.
      replace(merged, merged.files && { message: 'The files were added.', keepsTrust: true });
    } catch (error) {
      reportRejection(`That was not added: ${getErrorMessage(error)}.`);
    }
  }

  function createFile(name: string): boolean {
    const newPath = normalizePath(name.trim());
    try {
      if (!/[^/]\.([cm]?[jt]s|json)$/.test(newPath))
        throw new InputError('expected a name that ends in .ts, .js or .json');
      if (Object.hasOwn(files, newPath)) throw new InputError(`${newPath} exists already`);
      checkLimits({ ...files, [newPath]: '' });
    } catch (error) {
      reportRejection(`The file was not created: ${getErrorMessage(error)}.`);
      return false;
    }
    writeFile(newPath, '');
    selectFile(newPath);
    return true;
  }

  function writeFile(filePath: string, text: string): void {
    edit(toUserCode({ entry, files: { ...files, [filePath]: text } }));
  }

  function removeFile(filePath: string): void {
    const { [filePath]: _removed, ...remaining } = files;
    replace(toUserCode({ entry, files: remaining }), { message: `${filePath} was removed.`, keepsTrust: true });
  }

  return (
    <>
      <div className="code-head row wrap">
        {tools}
        <FileBar
          paths={[entry, ...Object.keys(code.files ?? {})]}
          selectedPath={path}
          onSelect={selectFile}
          onCreate={createFile}
          onPick={(picked) => void readSourceFiles(picked, addFiles, reportRejection)}
          onRemove={removeFile}
        />
      </div>
      <div className="code-body">
        {/* The key resets the undo history, which must not bring back another file's text, or untrusted code. */}
        <Editor
          key={`${isUntrusted} ${path === entry ? '' : path}`}
          keepsHistory={!isUntrusted && path === entry}
          code={files[path]}
          line={(location?.file ?? entry) === path ? location?.line : undefined}
          message={message}
          hasImporter
          onChange={(text) => writeFile(path, text)}
          onFiles={addFiles}
          onReject={reportRejection}
          onSubmit={() => void check()}
        />
        <CheckResult />
      </div>
    </>
  );
}
