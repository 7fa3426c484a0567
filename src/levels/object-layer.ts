import type { Layer, LayerObject, LayerValue } from './level-map.ts';

/** A `LayerObject` whose `value` is not yet shared or counted. */
export type ObjectEntry = Omit<LayerObject, 'value'> & { value: Omit<LayerValue, 'count'> };

/** Creates a layer from Tiled objects or LDtk entities. Objects with equal descriptions share one `LayerValue`. */
export function createObjectLayer(name: string, entries: ObjectEntry[]): Layer {
  const values = new Map<string, LayerValue>();
  const objects = entries.map(({ value: description, info, position, points, createShapes }): LayerObject => {
    const value = values.getOrInsertComputed(JSON.stringify(description), () => ({ count: 0, ...description }));
    value.count++;
    return { value, info, position, points, createShapes };
  });
  return {
    name,
    kind: 'objects',
    values: [...values.values()],
    objects,
    visit(selectedValues, omissions, visitor) {
      for (const { value, createShapes } of objects)
        if (selectedValues.has(value)) visitor(createShapes(omissions), [0, 0], value);
    },
  };
}
