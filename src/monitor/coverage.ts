/** Describes what the detectors have checked, which qualifies a result of "no fault". */
import type { Simulation } from '../sim/simulation.ts';
import { pluralizeNoun } from '../support/format.ts';
import { FAULT_NAMES, type FaultName } from '../detectors/faults.ts';
import type { Outcome } from './outcome.ts';

/** The extent of what has been observed. */
export interface Coverage {
  /** The tick at which watching began. */
  startTick: number;
  ticks: number;
  /** The maximum number of bodies observed in one tick. */
  bodies: number;
  /** Whether a button has been held, a controlled body has moved while one was, and any body has moved at all. */
  hasInput: boolean;
  hasHeroMoved: boolean;
  hasBodyMoved: boolean;
}

export const createCoverage = (startTick: number): Coverage => ({
  startTick,
  ticks: 0,
  bodies: 0,
  hasInput: false,
  hasHeroMoved: false,
  hasBodyMoved: false,
});

/** The detectors that cannot run on a simulation, and why. */
export function findDisabledDetectors({ setup }: Simulation): { faults: FaultName[]; reason: string } | null {
  const { footage, tiles, walls, bodies, response } = setup;
  const isSolid = (kind: string, id: number): boolean =>
    footage?.isReplayed(id)
      ? footage.isStill(id)
      : (kind === 'static' || kind === 'kinematic') && (response !== 'none' || !!footage);
  const listFaultsExcept = (...enabled: FaultName[]): FaultName[] =>
    FAULT_NAMES.filter((name) => !enabled.includes(name));
  if (!tiles && !walls && !bodies.some(({ kind }, id) => isSolid(kind, id))) {
    if (footage)
      return { faults: FAULT_NAMES, reason: 'Nothing could be checked, as no body of the recording stays still.' };
    if (response === 'none')
      return { faults: FAULT_NAMES, reason: 'Nothing could be checked, as nothing here is solid.' };
    return { faults: listFaultsExcept('tunnelled'), reason: 'With no solids, only tunnelling could be checked.' };
  }
  if (!footage) return null;
  return {
    faults: listFaultsExcept('tunnelled', 'embedded'),
    reason:
      'A recording does not say where a body meant to go, so it was checked only for tunnelling and for staying inside what never moves.',
  };
}

/** The outcome of a run with no fault. It is `pending` until a body has moved. */
export function describeFaultFreeRun(simulation: Simulation, coverage: Coverage): Outcome {
  const detail = describeCoverage(simulation, coverage);
  if (findDisabledDetectors(simulation)?.faults.length === FAULT_NAMES.length)
    return { tone: 'pending', headline: 'Not checked', detail };
  if (coverage.hasBodyMoved) return { tone: 'sound', headline: 'No fault so far', detail };
  if (isBeforeFirstWatchedTick(simulation, coverage)) return { tone: 'pending', headline: 'Not watched yet', detail };
  const awaitsInput = hasHero(simulation) && !coverage.hasInput;
  return { tone: 'pending', headline: awaitsInput ? 'Not played yet' : 'Not moved yet', detail };
}

export function describeCoverage(simulation: Simulation, coverage: Coverage): string {
  const { ticks, bodies, hasInput, hasHeroMoved, hasBodyMoved } = coverage;
  const disabled = findDisabledDetectors(simulation);
  if (disabled?.faults.length === FAULT_NAMES.length) return disabled.reason;
  if (isBeforeFirstWatchedTick(simulation, coverage)) return `Faults are checked from tick ${simulation.tick + 1} on.`;
  const idle = hasInput ? 'The keys have not moved the hero.' : 'No key has moved the hero yet.';
  const isIdle = !hasHeroMoved && hasHero(simulation);
  if (!hasBodyMoved) return isIdle ? `${idle} Play it, or run an audit.` : '';
  const watched = `Watched ${pluralizeNoun(bodies, 'body', 'bodies')} for ${pluralizeNoun(ticks, 'tick')}.`;
  return [watched, isIdle && idle, disabled?.reason].filter(Boolean).join(' ');
}

/** Whether watching began at the current tick, and that is not tick 0. */
const isBeforeFirstWatchedTick = ({ tick }: Simulation, { startTick }: Coverage): boolean =>
  tick > 0 && tick === startTick;

const hasHero = ({ setup }: Simulation): boolean => setup.bodies.some(({ control }) => control);
