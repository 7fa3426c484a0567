import { SlidersHorizontal } from 'lucide-react';
import { Panel } from '../controls/Panel.tsx';
import { Course } from '../gallery/Course.tsx';
import { Settings } from '../Settings.tsx';

/** The open scene and its settings, which the other views have in the sidebar. */
export function ScenePicker() {
  return (
    <div className="scene-picker group">
      <Course />
      <Panel label="Scene settings" icon={SlidersHorizontal}>
        <Settings />
        <p className="faint">Edit has all of the scene’s fields.</p>
      </Panel>
    </div>
  );
}
