import { Button } from '../controls/Button.tsx';
import { Code } from '../controls/Code.tsx';
import { directoryPicker, filePicker } from '../open/file-picker.ts';
import { useAddFiles } from '../open/use-file-input.ts';

const ADAPTER = `export function createGame({ level }) {
  const world = createWorld(level);
  return {
    buttons: ['left', 'right', 'jump'],
    step: (input) => world.update(input),
    observe: () => ({
      box: world.hero,
      status: world.status,
    }),
    // Optional:
    getSolids: (area) => world.query(area),
  };
}`;

export function NoGame() {
  const addFiles = useAddFiles();
  const openExample = () => void addFiles(import('./example-files.ts').then(({ EXAMPLE_FILES }) => EXAMPLE_FILES));
  return (
    <div className="no-game stack card">
      <h3>Audit your own game</h3>
      <p>
        The audit plays your game’s own code. It searches for a win in each level, for softlocks, and for moves through
        a wall, and gives a replay of each. Drop a directory on the page that has a module like this one:
      </p>
      <Code code={ADAPTER} />
      <p className="faint">
        The box is <code>{'{ x, y, width, height }'}</code> in any unit, and the status is playing, dead or won. The
        code runs in a sandbox with no network, and stays in this browser.
      </p>
      <div className="group wrap">
        <Button label="Try the example platformer" primary onClick={openExample} />
        <Button label="Open a directory" onClick={() => directoryPicker.current?.click()} />
        <Button label="Open files" onClick={() => filePicker.current?.click()} />
      </div>
    </div>
  );
}
