/** Expands the candidates of an experiment that varies options into one per value. */
import { InputError } from '../support/input-error.ts';
import { getRuleOptions } from '../sim/rules/registry.ts';
import { formatSettings, omitDefaults } from '../support/format-settings.ts';
import { getCandidateEntry, createCandidate, getOptionSpecs, type BenchmarkCandidate } from './stages.ts';
import { listGridPoints, getAxisValue, type Axis } from './variables.ts';

/** A motion method's options are those that apply to its lane. */
export function hasOption({ id, options }: BenchmarkCandidate, name: string): boolean {
  return name in options || (!('narrowPhase' in options) && name in getCandidateEntry(id).options);
}

/** A lane's own label may name a value that is varied. This one names only the options that stay fixed. */
function createLabel({ id, options }: BenchmarkCandidate, varied: readonly Axis[]): string | undefined {
  const specs = { ...getRuleOptions(), ...getOptionSpecs(id) };
  const fixed = Object.entries(options).filter(([name]) => varied.every((axis) => axis.name !== name));
  const settings = formatSettings(specs, omitDefaults(specs, Object.fromEntries(fixed)));
  return settings ? `${getCandidateEntry(id).label}, ${settings}` : undefined;
}

/**
 * Returns one candidate per combination of the varied options that it has. A candidate with none of them is dropped.
 */
export function expandOptions(candidates: BenchmarkCandidate[], axes: readonly Axis[]): BenchmarkCandidate[] {
  const varied = axes.filter(({ applyToScene }) => !applyToScene);
  if (varied.length === 0) return candidates;
  const unused = varied.find(({ name }) => !candidates.some((candidate) => hasOption(candidate, name)));
  if (unused) throw new InputError(`none of the algorithms has the option "${unused.spec.label}"`);
  const seen = new Set<string>();
  return candidates.flatMap((candidate) => {
    const { id, options } = candidate;
    const candidateAxes = varied.filter(({ name }) => hasOption(candidate, name));
    const label = createLabel(candidate, varied);
    // Lanes that differ only in a varied option are one candidate.
    if (candidateAxes.length === 0 || seen.has(label ?? id)) return [];
    seen.add(label ?? id);
    return listGridPoints(candidateAxes).map((at) => {
      const values = Object.fromEntries(candidateAxes.map((axis, index) => [axis.name, getAxisValue(axis, at[index])]));
      return createCandidate(id, { ...options, ...values }, label);
    });
  });
}
