import { formatCount } from './format.ts';
import { LIMITS } from './limits.ts';
import { InputError, quoteValue } from './input-error.ts';

/** Accepts numeric strings, which XML and some JSON use. Any other non-number gives NaN. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}

/** Typed access to an object from an external file. Unknown fields are ignored. Errors name `context` and the field. */
export class FieldReader {
  readonly raw: Readonly<Record<string, unknown>>;
  readonly context: string;

  constructor(raw: unknown, context: string) {
    if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) {
      throw new InputError(`${context}: expected an object, found ${quoteValue(raw)}`);
    }
    this.raw = raw as Record<string, unknown>;
    this.context = context;
  }

  withContext(context: string): FieldReader {
    return new FieldReader(this.raw, context);
  }

  has(name: string): boolean {
    return this.raw[name] !== undefined && this.raw[name] !== null;
  }

  throwFieldError(name: string, expected: string): never {
    const found = this.raw[name] === undefined ? 'but it is missing' : `found ${quoteValue(this.raw[name])}`;
    throw new InputError(`${this.context}, ${name}: expected ${expected}, ${found}`);
  }

  getNumber(name: string, fallback?: number): number {
    const value = this.raw[name] === undefined ? (fallback ?? NaN) : toNumber(this.raw[name]);
    if (Number.isNaN(value)) this.throwFieldError(name, 'a number');
    if (Math.abs(value) > LIMITS.coordinate)
      this.throwFieldError(name, `a number within ±${formatCount(LIMITS.coordinate)}, the limit for coordinates`);
    return value;
  }

  getInteger(name: string, minimum: number, fallback?: number): number {
    const value = this.has(name) ? toNumber(this.raw[name]) : (fallback ?? NaN);
    if (Number.isSafeInteger(value) && value >= minimum) return value;
    return this.throwFieldError(name, `a whole number of ${minimum} or more`);
  }

  getNumbers(name: string, length: number): number[] {
    const list = this.getArray(name);
    if (list.length === length && list.every((item) => Number.isFinite(toNumber(item)))) return list.map(toNumber);
    const found = list.slice(0, length + 1).map(quoteValue);
    throw new InputError(`${this.context}, ${name}: expected ${length} numbers, found [${found.join(', ')}]`);
  }

  getString(name: string, fallback = ''): string {
    if (!this.has(name)) return fallback;
    return typeof this.raw[name] === 'object' ? this.throwFieldError(name, 'text') : String(this.raw[name]);
  }

  getArray(name: string): unknown[] {
    const value = this.raw[name] ?? [];
    return Array.isArray(value) ? value : this.throwFieldError(name, 'a list');
  }

  getChild(name: string): FieldReader {
    return new FieldReader(this.raw[name] ?? {}, `${this.context}, ${name}`);
  }

  getChildren(name: string): FieldReader[] {
    return this.getArray(name).map((item, n) => new FieldReader(item, `${this.context}, ${name}[${n}]`));
  }
}
