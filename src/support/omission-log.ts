import { pluralizeNoun } from './format.ts';

/** Counts the items that an import omits, grouped by noun and cause, with one line for each group. */
export class OmissionLog {
  private readonly causes = new Map<string, { noun: string; cause: string; count: number }>();

  add(noun: string, cause: string, count = 1): void {
    const entry = this.causes.get(noun + cause) ?? { noun, cause, count: 0 };
    entry.count += count;
    if (count > 0) this.causes.set(noun + cause, entry);
  }

  get lines(): string[] {
    return Array.from(this.causes.values(), ({ noun, cause, count }) => `${pluralizeNoun(count, noun)} ${cause}`);
  }
}
