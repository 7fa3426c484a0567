/** The presets before validation. Listing them needs no schema. */
export interface PresetFile {
  /** The file's name without `.json`. */
  name: string;
  data: { title: string; lesson?: { order?: number } };
}

// The bundler inlines every file in the directory, so adding a preset needs no code.
const files = import.meta.glob<PresetFile['data']>('../../presets/*.json', { eager: true, import: 'default' });

/** Sorted by `lesson.order`. */
export const presetFiles: readonly PresetFile[] = Object.entries(files)
  .map(([path, data]) => ({ name: path.slice(path.lastIndexOf('/') + 1, -'.json'.length), data }))
  .sort((a, b) => (a.data.lesson?.order ?? 0) - (b.data.lesson?.order ?? 0));
