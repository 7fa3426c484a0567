import { Play, Trash2 } from 'lucide-react';
import {
  countTicks,
  describeLevelSearch,
  formatGameVerdict,
  formatLevelHeadline,
  formatLevelName,
  GAME_SEARCH_DISCLAIMER,
  getGameKindLabel,
} from '../../audit/user-game/format-report.ts';
import { listReplays } from '../../audit/user-game/replays.ts';
import type { LevelResult } from '../../audit/user-game/result.ts';
import { hasLevelFiles } from '../../page-workers/game/directory.ts';
import { findLevelResult } from '../../store/game-audit.ts';
import type { SavedGame } from '../../store/saved-games.ts';
import { pluralizeNoun } from '../../support/format.ts';
import { Button } from '../controls/Button.tsx';
import { Choice } from '../controls/Choice.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { useActions } from '../use-lab.ts';
import { useGame, useGameActions } from './use-game.ts';

const toGroups = (names: string[]) => [{ items: names.map((name) => ({ value: name, label: name })) }];

export default function GameSidebar() {
  const { openSavedGame, removeGame } = useGameActions();
  const game = useGame((state) => state.game);
  const savedNames = useGame((state) => state.savedNames);
  if (savedNames.length === 0)
    return (
      <section className="stack" aria-label="Game and results">
        <h2>Levels</h2>
        <p className="faint">Once a game is open, its levels are listed here, each with its findings and replays.</p>
      </section>
    );
  return (
    <section className="audit-side game-side stack" aria-label="Game and results">
      <div className="row">
        <Choice
          label="Game"
          value={game?.directory.name ?? ''}
          triggerLabel={game?.directory.name ?? 'Saved games'}
          groups={toGroups(savedNames)}
          onChange={(name) => name !== game?.directory.name && void openSavedGame(name)}
        />
        {game && <IconButton label="Remove this game from the browser" icon={Trash2} onClick={removeGame} />}
      </div>
      {game && <GameDetails game={game} />}
    </section>
  );
}

function GameDetails({ game: { directory, settings, run } }: { game: SavedGame }) {
  const { set } = useActions();
  const { selectEntry } = useGameActions();
  const levelNames = useGame((state) => state.levelNames);
  const running = useGame((state) => state.running);
  const verdict = run ? formatGameVerdict(run.levels.map(({ report }) => report)) : '';
  const openLevelFiles = (): void =>
    set({ filesToOpen: Array.from(directory.files, ([path, bytes]) => ({ path, file: new Blob([bytes.slice()]) })) });
  return (
    <>
      {directory.entryPaths.length > 1 && (
        <Choice
          label="Module"
          value={settings.entryPath}
          triggerLabel={`Module: ${settings.entryPath}`}
          groups={toGroups(directory.entryPaths)}
          onChange={selectEntry}
        />
      )}
      <output>{running ? `${running.doing || 'Starting'}…` : verdict}</output>
      <ul className="stack" aria-label="Levels">
        {levelNames?.map((name, index) => (
          <LevelItem key={name} name={name} index={index} />
        ))}
      </ul>
      {run && <p className="small faint">{GAME_SEARCH_DISCLAIMER}</p>}
      {hasLevelFiles(directory) && <Button label="Open a level file as a scene" onClick={openLevelFiles} />}
    </>
  );
}

function LevelItem({ name, index }: { name: string; index: number }) {
  const { selectLevel } = useGameActions();
  const result = useGame((state) => findLevelResult(state, name));
  const isSelected = useGame((state) => state.levelIndex === index);
  const hasFailed = result?.report.status === 'failed' || result?.report.findings.some(({ isFault }) => isFault);
  return (
    <li className="game-level stack" data-selected={isSelected}>
      <button className="stack" aria-expanded={isSelected} onClick={() => selectLevel(index)}>
        <strong>{formatLevelName(name)}</strong>
        <span className={hasFailed ? 'warning' : 'faint'}>
          {result ? formatLevelHeadline(result.report) : 'Not audited'}
        </span>
      </button>
      {isSelected && result && <LevelDetails result={result} />}
    </li>
  );
}

function LevelDetails({ result }: { result: LevelResult }) {
  const { selectReplay } = useGameActions();
  const selection = useGame((state) => state.replay);
  return (
    <>
      <ul aria-label="Replays">
        {listReplays(result).map(({ findingIndex, isFault, input, track }) => (
          <li key={findingIndex ?? 'solution'}>
            <button
              className="finding row"
              disabled={!track}
              data-pointed={selection !== null && selection.findingIndex === findingIndex}
              onClick={() => selectReplay(findingIndex)}
            >
              {findingIndex !== undefined && (
                <span className="finding-number" data-fault={isFault}>
                  {findingIndex + 1}
                </span>
              )}
              <span className="grow">
                {findingIndex === undefined ? 'Solution' : getGameKindLabel(result.report.findings[findingIndex].kind)}{' '}
                <span className="faint">{pluralizeNoun(countTicks(input), 'tick')}</span>
              </span>
              {track && <Play aria-hidden />}
            </button>
          </li>
        ))}
      </ul>
      <p className="small faint">{describeLevelSearch(result.report)}</p>
    </>
  );
}
