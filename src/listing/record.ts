/** Runs an instrumented listing, and records each step for which its figure has an explanation. */
import type { Mark } from '../drawing/mark.ts';
import type { Explainer, Explainers, Figure } from './figure.ts';
import type { Listing, Site } from './listing.ts';

/** Receives the events of one function call. Each method returns its `value` argument unchanged. */
interface Probe {
  /** Called at the start of a statement. */
  clear(): void;
  read(name: string, value: unknown): unknown;
  write(name: string, value: unknown): unknown;
  step(siteIndex: number, value: unknown, scope: object, valueName?: 'condition' | 'returns'): unknown;
}

export interface SteppedListing extends Listing {
  sites: Site[];
  input: unknown;
  run(input: unknown, createProbe: () => Probe): unknown;
}

export interface StepValue {
  name: string;
  value: number | boolean | null | number[];
  /** The statement produced the value. Otherwise it only read it. */
  isResult: boolean;
}

export interface Step {
  site: Site;
  values: StepValue[];
  text: string;
  marks: Mark[];
}

/** Throws unless each key of `explainers` matches exactly one site, so an edited listing cannot get a wrong picture. */
function matchExplainers(sites: Site[], explainers: Explainers<unknown>): Map<Site, Explainer<unknown>> {
  const explainerBySite = new Map<Site, Explainer<unknown>>();
  for (const [functionName, explainerByPrefix] of Object.entries(explainers)) {
    for (const [prefix, explainer] of Object.entries(explainerByPrefix)) {
      const matches = sites.filter((site) => site.functionName === functionName && site.text.startsWith(prefix));
      if (matches.length !== 1) {
        throw new Error(
          `Expected one statement of ${functionName} to start with "${prefix}", but found ${matches.length}.`,
        );
      }
      explainerBySite.set(matches[0], explainer);
    }
  }
  return explainerBySite;
}

/** Returns a view of `scope` that throws when a missing variable is read. */
function createStrictScope(scope: object, site: Site): object {
  return new Proxy(scope, {
    get(_, name: string) {
      if (!(name in scope)) throw new Error(`There is no variable ${name} at "${site.text}".`);
      return Reflect.get(scope, name);
    },
  });
}

function isDisplayable(value: unknown): value is StepValue['value'] {
  if (Array.isArray(value)) return value.every((item) => typeof item === 'number');
  return value === null || typeof value === 'number' || typeof value === 'boolean';
}

/** An object that is a result is displayed field by field. Arrays are copied, because the listing may mutate them. */
function toStepValues(name: string, value: unknown, isResult: boolean): StepValue[] {
  if (isDisplayable(value)) return [{ name, value: Array.isArray(value) ? [...value] : value, isResult }];
  if (!isResult || typeof value !== 'object' || Array.isArray(value)) return [];
  return Object.entries(value!)
    .filter(([, field]) => isDisplayable(field))
    .flatMap(([key, field]) => toStepValues(`${name}.${key}`, field, isResult));
}

export function recordSteps(
  listing: SteppedListing,
  figure: Figure,
  input: unknown,
): { steps: Step[]; result: unknown } {
  const explainerBySite = matchExplainers(listing.sites, figure.createExplainers(input));
  const steps: Step[] = [];

  function createProbe(): Probe {
    let results: StepValue[] = [];
    let operands: StepValue[] = [];
    return {
      clear() {
        results = [];
        operands = [];
      },
      read(name, value) {
        if (!operands.some((operand) => operand.name === name)) operands.push(...toStepValues(name, value, false));
        return value;
      },
      write(name, value) {
        results.push(...toStepValues(name, value, true));
        return value;
      },
      step(siteIndex, value, scope, valueName) {
        const site = listing.sites[siteIndex];
        if (valueName) this.write(valueName, valueName === 'condition' ? Boolean(value) : value);
        const explanation = explainerBySite.get(site)?.(createStrictScope(scope, site), value);
        if (explanation) {
          const [text, ...marks] = explanation;
          steps.push({ site, values: [...results, ...operands], text, marks });
        }
        return value;
      },
    };
  }

  return { steps, result: listing.run(input, createProbe) };
}
