/** An avalanche function on 32-bit integers: the finalizer of MurmurHash3. */
export function mixBits(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** A 64-bit hash of a sequence of numbers that depends on every bit of each. It is not cryptographic. */
export class Fingerprint {
  private low = 1;
  private high = 2;
  private readonly bytes = new DataView(new ArrayBuffer(8));

  add(value: number): void {
    // Adding 0 turns -0 into 0, so that both hash equally.
    this.bytes.setFloat64(0, value + 0);
    this.low = (mixBits(this.low ^ this.bytes.getInt32(0)) + this.high) | 0;
    this.high = mixBits(this.high ^ this.bytes.getInt32(4)) ^ mixBits(this.low);
  }

  /** Adds each of `values`, minus `offset`. */
  addAll(values: ArrayLike<number>, offset = 0): void {
    for (let i = 0; i < values.length; i++) this.add(values[i] - offset);
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
