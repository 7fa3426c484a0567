type Fields = Record<string, unknown>;

const isTypedArray = (value: unknown): value is Float64Array => ArrayBuffer.isView(value);
const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/**
 * Deep-copies the fields at `paths` (numbers, typed arrays and objects of those), and returns the bytes of the arrays.
 * A path may be dotted. Objects that `to` already has are filled in place, because an object that was not created by
 * its constructor has a different hidden class, which would slow the timed code. With `reusesArrays`, typed arrays are
 * filled in place too, which is safe only if nothing else references them.
 */
export function copyFields(
  from: object,
  to: object,
  paths: readonly string[] = Object.keys(from),
  reusesArrays = false,
): number {
  let bytes = 0;
  for (const path of paths) {
    const dotIndex = path.indexOf('.');
    const name = dotIndex < 0 ? path : path.slice(0, dotIndex);
    const value = (from as Fields)[name];
    const target = to as Fields;
    if (isTypedArray(value)) {
      const existing = target[name];
      if (reusesArrays && isTypedArray(existing) && existing.length === value.length) existing.set(value);
      else target[name] = value.slice();
      bytes += value.byteLength;
    } else if (isObject(value)) {
      const nestedPaths = dotIndex < 0 ? undefined : [path.slice(dotIndex + 1)];
      bytes += copyFields(value, (target[name] ??= {}) as object, nestedPaths, reusesArrays);
    } else target[name] = value;
  }
  return bytes;
}
