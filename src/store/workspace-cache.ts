/**
 * The workspaces that are not open. Recent ones stay in memory, and each is also written to the browser's storage, so
 * that it survives a reload. A failed write is not reported here: the scene itself is in a draft, which reports it.
 */
import type { KeyValueStorage } from './storage.ts';
import type { Workspace } from './workspace.ts';

/** A stored workspace of another version is ignored. Increment this when the shape of `Workspace` changes. */
const FORMAT_VERSION = 3;
const MAX_IN_MEMORY = 10;
const MAX_STORED = 50;
const BODY_PREFIX = 'workspace/';
const INFO_PREFIX = 'workspace-info/';

interface StoredWorkspace {
  version: number;
  workspace: Workspace;
}

/** Stored apart from the workspace, so that pruning loads no scene. */
interface WorkspaceInfo {
  id: string;
  draft: string | null;
  savedAt: number;
}

export class WorkspaceCache {
  private readonly storage: KeyValueStorage;
  private readonly shouldPersist: (workspace: Workspace) => boolean;
  /** In order of use, the latest last. */
  private readonly recent = new Map<string, Workspace>();

  constructor(storage: KeyValueStorage, shouldPersist: (workspace: Workspace) => boolean) {
    this.storage = storage;
    this.shouldPersist = shouldPersist;
  }

  getRecent(id: string): Workspace | undefined {
    return this.recent.get(id);
  }

  /** The latest workspace that had this draft open. */
  async findByDraft(draft: string): Promise<Workspace | undefined> {
    const recent = [...this.recent.values()].findLast(({ state }) => state.draft === draft);
    if (recent) return recent;
    const info = (await this.listStored()).find((entry) => entry.draft === draft);
    return info && this.load(info.id);
  }

  async load(id: string): Promise<Workspace | undefined> {
    const recent = this.recent.get(id);
    if (recent) return recent;
    const stored = (await this.storage.load(BODY_PREFIX + id).catch(() => undefined)) as StoredWorkspace | undefined;
    return stored?.version === FORMAT_VERSION ? stored.workspace : undefined;
  }

  /** Keeps a workspace in memory only. */
  retain(workspace: Workspace): void {
    const { workspaceId, parent } = workspace.state;
    this.recent.delete(workspaceId);
    this.recent.set(workspaceId, workspace);
    // A parent must stay available however many of its replays are opened.
    const evictable = this.recent.keys().find((id) => id !== parent?.workspaceId);
    if (this.recent.size > MAX_IN_MEMORY) this.recent.delete(evictable!);
  }

  save(workspace: Workspace): void {
    this.retain(workspace);
    if (!this.shouldPersist(workspace)) return;
    const { workspaceId: id, draft } = workspace.state;
    const stored: StoredWorkspace = { version: FORMAT_VERSION, workspace };
    const info: WorkspaceInfo = { id, draft, savedAt: Date.now() };
    this.storage.save({ [BODY_PREFIX + id]: stored, [INFO_PREFIX + id]: info }).catch(() => {});
  }

  /** Removes the stored copies of a deleted draft. */
  async removeByDraft(draft: string): Promise<void> {
    await this.removeStored((await this.listStored()).filter((info) => info.draft === draft));
  }

  async prune(): Promise<void> {
    await this.removeStored((await this.listStored()).slice(MAX_STORED));
  }

  /** Latest first. Blocked storage holds none. */
  private async listStored(): Promise<WorkspaceInfo[]> {
    const keys = (await this.storage.keys().catch(() => [])).filter((key) => key.startsWith(INFO_PREFIX));
    const infos = await Promise.all(keys.map((key) => this.storage.load(key).catch(() => undefined)));
    return (infos.filter(Boolean) as WorkspaceInfo[]).sort((a, b) => b.savedAt - a.savedAt);
  }

  private async removeStored(infos: WorkspaceInfo[]): Promise<void> {
    const keys = infos.flatMap(({ id }) => [BODY_PREFIX + id, INFO_PREFIX + id]);
    if (keys.length > 0)
      await this.storage.save(Object.fromEntries(keys.map((key) => [key, undefined]))).catch(() => {});
  }
}
