/** Stores audit settings by level title, so that they apply when the level's file is edited and reopened. */
import { isUntitled, type Scene } from '../scene/schema.ts';
import type { AuditSettings } from './state.ts';
import type { KeyValueStorage } from './storage.ts';

const KEY_PREFIX = 'audit-settings/';

export class SavedAuditSettings {
  private readonly storage: KeyValueStorage;
  private readonly byTitle = new Map<string, AuditSettings>();

  constructor(storage: KeyValueStorage) {
    this.storage = storage;
  }

  async load(): Promise<void> {
    const keys = (await this.storage.keys().catch(() => [])).filter((key) => key.startsWith(KEY_PREFIX));
    for (const key of keys) {
      const settings = (await this.storage.load(key).catch(() => undefined)) as AuditSettings | undefined;
      if (settings) this.byTitle.set(key.slice(KEY_PREFIX.length), settings);
    }
  }

  get({ title }: Scene): AuditSettings {
    return this.byTitle.get(title) ?? {};
  }

  /** Untitled scenes are unrelated to each other, so they share no settings. */
  save(scene: Scene, settings: AuditSettings): void {
    if (isUntitled(scene)) return;
    this.byTitle.set(scene.title, settings);
    const isDefault = Object.keys(settings).length === 0;
    this.storage.save({ [KEY_PREFIX + scene.title]: isDefault ? undefined : settings }).catch(() => {});
  }
}
