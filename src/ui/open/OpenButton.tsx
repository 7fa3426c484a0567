import { FolderOpen } from 'lucide-react';
import { type ChangeEvent } from 'react';
import { LazyBoundary } from '../controls/LazyBoundary.tsx';
import { Menu } from '../controls/Menu.tsx';
import { useActions, useLab } from '../use-lab.ts';
import { directoryPicker, filePicker } from './file-picker.ts';
import { toInputFiles } from './collect-files.ts';
import './open.css';
import { useDropAndPaste, useAddFiles } from './use-file-input.ts';
import { loadOnRender } from '../controls/load-on-render.tsx';

const OpenDialog = loadOnRender(() => import('./OpenDialog.tsx'));

const pickFiles = (): void => filePicker.current?.click();
const pickDirectory = (): void => directoryPicker.current?.click();

export function OpenButton() {
  const { set } = useActions();
  const opening = useLab((state) => state.filesToOpen);
  const addFiles = useAddFiles();
  const isHovering = useDropAndPaste(addFiles);

  function handleChange({ target }: ChangeEvent<HTMLInputElement>): void {
    void addFiles(toInputFiles(target.files));
    // Otherwise selecting the same file again, after it is fixed, would fire no change event.
    target.value = '';
  }

  return (
    <>
      <input ref={filePicker} type="file" multiple aria-label="Scene file" hidden onChange={handleChange} />
      <input
        ref={directoryPicker}
        type="file"
        {...{ webkitdirectory: '' }}
        aria-label="Level directory"
        hidden
        onChange={handleChange}
      />
      <Menu
        label="Open"
        icon={FolderOpen}
        items={[
          { label: 'Files: scene, Tiled, LDtk, CSV, COCO', onSelect: pickFiles },
          { label: 'Directory', onSelect: pickDirectory },
        ]}
      />
      {isHovering && (
        <div className="drop-zone">
          Drop a scene, a Tiled or LDtk level, a game’s directory, a CSV of boxes or COCO detections. Any other .js or
          .ts file goes on a code editor.
        </div>
      )}
      {opening && (
        <LazyBoundary
          onError={() =>
            set({ filesToOpen: null, notice: 'Nothing was opened: the importer failed. Reload and try again.' })
          }
        >
          <OpenDialog files={opening} pickFiles={pickFiles} pickDirectory={pickDirectory} />
        </LazyBoundary>
      )}
    </>
  );
}
