/** Union-find over the numbers from 0 up. */
export class DisjointSets {
  /** The number of sets. */
  count: number;
  private readonly parents: Int32Array;

  constructor(size: number) {
    this.count = size;
    this.parents = Int32Array.from({ length: size }, (_, n) => n);
  }

  find(n: number): number {
    const { parents } = this;
    while (parents[n] !== n) n = parents[n] = parents[parents[n]];
    return n;
  }

  union(a: number, b: number): void {
    const [first, second] = [this.find(a), this.find(b)];
    if (first === second) return;
    this.parents[first] = second;
    this.count--;
  }

  /** Groups `items` by set. Item n belongs to the set of n. */
  partition<T>(items: readonly T[]): T[][] {
    const sets = new Map<number, T[]>();
    items.forEach((item, n) => {
      const root = this.find(n);
      if (sets.has(root)) sets.get(root)!.push(item);
      else sets.set(root, [item]);
    });
    return [...sets.values()];
  }
}
