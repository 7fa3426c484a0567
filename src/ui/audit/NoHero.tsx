import { hasSolids } from '../../scene/import/add-bodies.ts';
import { AddHero } from '../AddToLevel.tsx';
import { Button } from '../controls/Button.tsx';
import { useActions, useLab } from '../use-lab.ts';

export function NoHero() {
  const { set, openPreset } = useActions();
  const isLevel = useLab(({ scene }) => hasSolids(scene));
  return (
    <div className="no-hero stack card">
      <h3>This scene has no hero to play</h3>
      <p>
        An audit plays a hero through a level, and shows where it breaks.{' '}
        {isLevel
          ? 'Add a hero here, and then set its size, speed and jump.'
          : 'Drop a Tiled or LDtk level on the page and open it with a hero, or draw some ground under Edit and come back to add one.'}
      </p>
      <div className="group wrap">
        {isLevel ? <AddHero /> : <Button label="Edit the scene" onClick={() => set({ screen: 'edit' })} />}
        <Button
          label="Audit an example level"
          onClick={() => {
            openPreset('level-audit');
            set({ isAuditRequested: true });
          }}
        />
      </div>
    </div>
  );
}
