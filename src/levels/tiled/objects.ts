/** Classifies Tiled objects and applies their templates, both in object layers and in a tile's collision shapes. */
import { resolvePath, type ReferencedFiles } from '../referenced-files.ts';
import { FieldReader } from '../../support/field-reader.ts';

const FORMS = ['point', 'text', 'ellipse', 'capsule', 'polygon', 'polyline'] as const;

export function getObjectForm(object: FieldReader): (typeof FORMS)[number] | 'rectangle' {
  return FORMS.find((form) => object.raw[form]) ?? 'rectangle';
}

/** A marker has a position but no area. Before Tiled had points, a zero-size rectangle served as one. */
export function isMarker(object: FieldReader): boolean {
  const form = getObjectForm(object);
  if (form === 'polygon' || form === 'polyline') return false;
  return (
    form === 'point' || form === 'text' || (object.getNumber('width', 0) <= 0 && object.getNumber('height', 0) <= 0)
  );
}

/**
 * Merges `instance` over its template. `referrerPath` is the file that contains it, and the returned `path` is the
 * template's.
 */
export function applyTemplate(instance: FieldReader, referrerPath: string, files: ReferencedFiles) {
  const path = instance.has('template') ? resolvePath(referrerPath, instance.getString('template')) : '';
  const template = path ? files.open(path) : undefined;
  if (!template) return { object: instance, path };
  const overridden: readonly string[] = getObjectForm(instance) === 'rectangle' ? [] : FORMS;
  const inherited = Object.entries(template.getChild('object').raw).filter(([name]) => !overridden.includes(name));
  return {
    object: new FieldReader({ ...Object.fromEntries(inherited), ...instance.raw }, instance.context),
    path,
    template,
  };
}
