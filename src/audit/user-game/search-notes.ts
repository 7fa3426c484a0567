/** The sentences of a level's report on how far the search went, and on what limited it. */
import { formatNumber, pluralizeNoun } from '../../support/format.ts';
import type { Auditor } from '../search/auditor.ts';
import type { AuditTarget } from '../search/target.ts';

/** The search was still finding states if the last new one came after this fraction of its steps. */
const STILL_GROWING_FRACTION = 0.8;

export function listSearchNotes(auditor: Auditor, target: AuditTarget, hasSavedSolution: boolean): string[] {
  const { recorder, softlockSearch, savedWin, options } = auditor.search;
  const { stepCount, lastEntryStep, archive, winningInput } = recorder;
  const { progressQuantum } = options.layers;
  const { undecidedCount } = softlockSearch;
  const isStillGrowing = lastEntryStep > STILL_GROWING_FRACTION * stepCount;
  const notes = [
    `In ${pluralizeNoun(stepCount, 'step')}, the search reached ${pluralizeNoun(archive.entryCount, 'state')} in ${pluralizeNoun(archive.cells.size, 'cell')}.`,
    auditor.status === 'stopped' && 'The audit was stopped before it had finished.',
    isStillGrowing && 'The search was still reaching new states when it ended, so more steps may find more.',
    savedWin && 'The saved solution wins.',
    hasSavedSolution && !savedWin && 'The saved solution does not win.',
    target.hasStatus && !winningInput && 'No win was found, which is evidence and not proof that there is none.',
    !winningInput &&
      recorder.bestProgress.input.tick > 0 &&
      `The highest progress was ${formatNumber(recorder.bestProgress.value)}.`,
    !target.hasStatus && 'observe() gave no status, so wins and softlocks were not checked.',
    softlockSearch.stepCount > 0 && `Suspected softlocks got ${pluralizeNoun(softlockSearch.stepCount, 'more step')}.`,
    softlockSearch.softlocks.length > 0 &&
      'The search from each softlock ran out of new states without a win or a death, which is evidence and not proof.',
    undecidedCount > 0 &&
      `The steps did not suffice to check ${pluralizeNoun(undecidedCount, 'state')} with no known path to a win or a death.`,
    !target.game.getSolids && 'The game has no getSolids(), so collisions were not checked.',
    !target.game.saveState &&
      `The game has no saveState(), so ${pluralizeNoun(recorder.replayedStepCount, 'step')} replayed earlier input.`,
    recorder.isOverMemoryBudget &&
      'The limit of saved states was reached, so some states were replayed from the start.',
    recorder.isArchiveFull && 'The limit of states was reached. Does stateKey have more values than it needs?',
    progressQuantum > 0 &&
      `progress has many values, so it was rounded to multiples of ${formatNumber(progressQuantum)}.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}
