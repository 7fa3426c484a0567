import { LIMITS } from '../../support/limits.ts';
import type { Addition } from '../../page-workers/importer.ts';
import { Button } from '../controls/Button.tsx';

interface LevelButtonsProps {
  disabled: boolean;
  bullets: string;
  setBullets(typed: string): void;
  open(addition: Addition): void;
}

export function LevelButtons({ disabled, bullets, setBullets, open }: LevelButtonsProps) {
  return (
    <>
      <Button label="Open as it is" disabled={disabled} onClick={() => open({})} />
      <Button label="With a platformer hero" disabled={disabled} onClick={() => open({ hero: 'platformer' })} />
      <Button label="With a top-down hero" disabled={disabled} onClick={() => open({ hero: 'top-down' })} />
      <form
        className="open-row wrap"
        onSubmit={(event) => {
          event.preventDefault();
          open({ swarm: Number(bullets) });
        }}
      >
        <label className="open-field">
          Bullets
          <input
            className="button"
            type="number"
            required
            min={2}
            max={LIMITS.bodiesInBrowser}
            value={bullets}
            onChange={({ target }) => setBullets(target.value)}
          />
        </label>
        <Button label="With a swarm" primary disabled={disabled} />
      </form>
    </>
  );
}
