import { FilePlus, Trash2, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from '../controls/Button.tsx';
import { Segments } from '../controls/Segments.tsx';

interface FileBarProps {
  /** The entry file is first. */
  paths: string[];
  selectedPath: string;
  onSelect(path: string): void;
  /** Returns whether the file was created. */
  onCreate(path: string): boolean;
  onPick(files: File[]): void;
  onRemove(path: string): void;
}

export function FileBar({ paths, selectedPath, onSelect, onCreate, onPick, onRemove }: FileBarProps) {
  const picker = useRef<HTMLInputElement>(null);
  const [newPath, setNewPath] = useState<string | null>(null);
  return (
    <div className="code-files row wrap">
      {paths.length > 1 && (
        <Segments
          label="File"
          value={selectedPath}
          choices={Object.fromEntries(paths.map((path) => [path, path]))}
          onChange={onSelect}
        />
      )}
      {newPath === null ? (
        <Button
          label="New file"
          icon={FilePlus}
          compact
          hint="Add a file that your code imports"
          onClick={() => setNewPath('')}
        />
      ) : (
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            if (onCreate(newPath)) setNewPath(null);
          }}
        >
          <input
            ref={focusInput}
            aria-label="Name of the new file"
            placeholder="helper.ts"
            value={newPath}
            onChange={(event) => setNewPath(event.target.value)}
            onKeyDown={(event) => event.key === 'Escape' && setNewPath(null)}
          />
          <Button label="Create" type="submit" />
          <Button label="Cancel" type="button" onClick={() => setNewPath(null)} />
        </form>
      )}
      <Button
        label="Add files"
        icon={Upload}
        compact
        hint="Or drop them on the editor"
        onClick={() => picker.current!.click()}
      />
      <input
        ref={picker}
        type="file"
        aria-label="Source files"
        accept=".js,.mjs,.cjs,.ts,.mts,.cts,.json"
        multiple
        hidden
        onChange={({ target }) => {
          onPick([...target.files!]);
          target.value = '';
        }}
      />
      {selectedPath !== paths[0] && (
        <Button
          label="Remove file"
          icon={Trash2}
          compact
          hint="You can undo this"
          onClick={() => onRemove(selectedPath)}
        />
      )}
    </div>
  );
}

function focusInput(input: HTMLInputElement | null): void {
  input?.focus();
}
