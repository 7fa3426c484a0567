import { ExternalLink, Keyboard, Plus, Scan } from 'lucide-react';
import { areLanesVisible } from '../store/state.ts';
import { LIMITS } from '../support/limits.ts';
import { Button } from './controls/Button.tsx';
import { IconButton } from './controls/IconButton.tsx';
import { Panel } from './controls/Panel.tsx';
import { FileButtons } from './FileButtons.tsx';
import icon from './icon.svg';
import { MainNav } from './MainNav.tsx';
import { SHORTCUTS } from './shortcuts.ts';
import { Transport } from './Transport.tsx';
import { useActions, useLab } from './use-lab.ts';

export function Toolbar() {
  const isLive = useLab(areLanesVisible);
  const isEmbedded = useLab((state) => state.isEmbedded);
  return (
    <header className="toolbar row head">
      <h1 className="brand row">
        <img src={icon} alt="" width="20" height="20" />
        <span className="app-name">Collision Lab</span>
      </h1>
      {!isEmbedded && <MainNav />}
      {isLive && isEmbedded && <Transport />}
      {isLive && !isEmbedded && <ViewButtons />}
      <div className="group file-buttons">{isEmbedded ? <OpenInLabLink /> : <FileButtons />}</div>
    </header>
  );
}

function OpenInLabLink() {
  const url = new URL(location.href);
  url.searchParams.delete('embed');
  return (
    <a className="button" href={url.href} target="_blank" rel="noreferrer">
      <ExternalLink aria-hidden />
      <span className="wide-only">Open in the lab</span>
    </a>
  );
}

function ViewButtons() {
  const { addLane, resetView } = useActions();
  const isAtLaneLimit = useLab((state) => state.scene.lanes.length >= LIMITS.lanes);
  return (
    <div className="group view-buttons">
      <IconButton label="Reset the view" icon={Scan} onClick={resetView} />
      <Panel label="Keyboard shortcuts" icon={Keyboard}>
        <dl className="shortcuts">
          {SHORTCUTS.map(({ keyLabel, description }) => (
            <div key={description} className="field-head row">
              <dt>{description}</dt>
              <dd>
                <kbd>{keyLabel}</kbd>
              </dd>
            </div>
          ))}
        </dl>
        <p className="faint">
          In a viewport, click a body to see its search, drag it to move it or the background to pan, and scroll to
          zoom.
        </p>
      </Panel>
      <Button label="Add viewport" icon={Plus} compact onClick={addLane} disabled={isAtLaneLimit} />
    </div>
  );
}
