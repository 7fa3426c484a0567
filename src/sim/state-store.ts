import { FLOAT_ZERO } from '../kit/float-zero.ts';

export type StoredState = Record<string, Float64Array>;

/** `column` is a copy of `values` in the order of `fields`, which is updated only when it is read. */
interface StoredRecord {
  values: Record<string, number>;
  fields: readonly string[];
  column: Float64Array;
}

/** State that belongs to no body, such as a score or a timer, in named columns. Snapshots and hashes include it. */
export class StateStore {
  private readonly columns = new Map<string, Float64Array>();
  private readonly unhashedNames = new Set<string>();
  private readonly records: StoredRecord[] = [];

  /** Creates a zero-filled column. Call during the construction of the world, and keep the array. */
  createColumn(name: string, size: number): Float64Array {
    const column = new Float64Array(size);
    this.columns.set(name, column);
    return column;
  }

  /** Creates a column that snapshots include and hashes do not. */
  createUnhashedColumn(name: string, size: number): Float64Array {
    this.unhashedNames.add(name);
    return this.createColumn(name, size);
  }

  listHashedColumns(): Float64Array[] {
    this.packRecords();
    return [...this.columns].filter(([name]) => !this.unhashedNames.has(name)).map(([, column]) => column);
  }

  /** Returns a plain object with a 0 for each of `fields`. It is saved and hashed as the column `name`. */
  createRecord<Name extends string>(name: string, fields: readonly Name[]): Record<Name, number> {
    const values = Object.fromEntries(fields.map((field) => [field, FLOAT_ZERO])) as Record<Name, number>;
    this.records.push({ values, fields, column: this.createColumn(name, fields.length) });
    return values;
  }

  save(): StoredState {
    this.packRecords();
    const state: StoredState = {};
    for (const [name, column] of this.columns) state[name] = column.length > 0 ? column.slice() : column;
    return state;
  }

  /** Columns that are missing from `state`, as after a change of motion method, are zeroed. */
  load(state: StoredState): void {
    for (const [name, column] of this.columns) if (column.length > 0) column.fill(0).set(state[name] ?? []);
    for (const { values, fields, column } of this.records)
      for (let index = 0; index < fields.length; index++) values[fields[index]] = column[index];
  }

  private packRecords(): void {
    for (const { values, fields, column } of this.records)
      for (let index = 0; index < fields.length; index++) column[index] = values[fields[index]];
  }
}
