/** Opening a scene suspends the current workspace, and returning to a scene resumes its workspace as it was left. */
import type { StoreApi } from 'zustand/vanilla';
import { parseScene } from '../scene/parse.ts';
import { findPreset } from '../scene/presets.ts';
import type { Scene } from '../scene/schema.ts';
import { getErrorMessage } from '../support/format.ts';
import { isTrustedScene, replaceSceneCode } from './algorithm.ts';
import type { Draft, Drafts } from './drafts.ts';
import { isSameInput } from './recording.ts';
import type { SavedAuditSettings } from './saved-audit-settings.ts';
import type { Session } from './session.ts';
import { DEFAULT_LAYERS, RUN_OUTPUT, type LabState, type Layers, type RunState, type WorkingState } from './state.ts';
import type { ToastActions } from './toasts.ts';
import type { WorkspaceCache } from './workspace-cache.ts';
import { createRunState, createWorkingState, getRootId, pickWorkingState, type Workspace } from './workspace.ts';
import { isSameCode } from '../user-code/program.ts';

interface Dependencies {
  session: Session;
  drafts: Drafts;
  cache: WorkspaceCache;
  auditSettings: SavedAuditSettings;
  toasts: ToastActions;
}

/** Layers that the user turned on stay on. Those that are on by default return, since the next lesson may need them. */
function restoreDefaultLayers(layers: Layers): Layers {
  return { ...layers, ...Object.fromEntries(Object.entries(DEFAULT_LAYERS).filter(([, isOn]) => isOn)) };
}

export function createWorkspaceActions(store: StoreApi<LabState>, dependencies: Dependencies) {
  const { session, drafts, cache, auditSettings, toasts } = dependencies;
  const { getState: get, setState: set } = store;
  const leaveListeners = new Set<() => void>();

  function captureWorkspace(): Workspace {
    const state = get();
    const isTrusted = isTrustedScene(state);
    return { state: pickWorkingState(state), run: session.getResumableRun(), isPlaying: state.playing, isTrusted };
  }

  /** A scene and its replays and counterexamples share one version of the code, which the parent holds. */
  function shareCodeWithParent({ state, isTrusted }: Workspace): void {
    const parent = state.parent && cache.getRecent(state.parent.workspaceId);
    const { algorithm } = state.scene;
    if (!parent?.state.scene.algorithm || !algorithm) return;
    if (isSameCode(parent.state.scene.algorithm, algorithm) && parent.isTrusted === isTrusted) return;
    const scene = { ...parent.state.scene, algorithm };
    cache.save({ ...parent, state: { ...parent.state, scene }, isTrusted });
    const { draft, preset } = parent.state;
    if (draft) drafts.update(draft, { scene, preset, isTrusted });
  }

  function saveWorkspace(): Workspace {
    const workspace = captureWorkspace();
    cache.save(workspace);
    shareCodeWithParent(workspace);
    return workspace;
  }

  /** Gives a replay or a counterexample the code that its parent has now. */
  function inheritParentCode(workspace: Workspace): Workspace {
    const { state } = workspace;
    const parent = state.parent && cache.getRecent(state.parent.workspaceId);
    if (!parent || !state.scene.algorithm) return workspace;
    const code = parent.state.scene.algorithm ?? get().trustedCode;
    if (code === null || isSameCode(code, state.scene.algorithm)) return workspace;
    const isTrusted = parent.isTrusted || isSameCode(code, get().trustedCode);
    return { ...workspace, state: { ...state, scene: replaceSceneCode(state.scene, code) }, isTrusted };
  }

  function suspendWorkspace(): Workspace {
    for (const listener of leaveListeners) listener();
    return saveWorkspace();
  }

  function switchWorkspace(next: WorkingState, changes: Partial<LabState> = {}, run?: RunState): void {
    const previous = suspendWorkspace();
    const { openCount, isDrawerOpen, layers } = get();
    const isRelated = getRootId(next) === getRootId(previous.state);
    session.restart(run, {
      ...next,
      ...RUN_OUTPUT,
      openCount: openCount + 1,
      notice: null,
      // A drawer that the user opened stays open. One that they closed opens again for a lesson that needs it.
      isDrawerOpen: isDrawerOpen || null,
      layers: isRelated ? layers : restoreDefaultLayers(layers),
      ...changes,
    });
    const { scene } = previous.state;
    if (!isRelated && !isSameInput(previous.run.recording, scene.recording))
      toasts.showToast(`You left “${scene.title}” and the keys and drags that you played in it.`, () =>
        resume(previous),
      );
  }

  function createState(scene: Scene, fields: Partial<WorkingState> = {}): WorkingState {
    return { ...createWorkingState(scene), audit: auditSettings.get(scene), ...fields };
  }

  /** Switches to `next`. If `isTrusted`, its code replaces `trustedCode`. */
  function switchWithCode(next: WorkingState, isTrusted: boolean, changes?: Partial<LabState>, run?: RunState): void {
    const latestCode = get().trustedCode;
    const code = (isTrusted ? next.scene.algorithm : undefined) ?? latestCode;
    switchWorkspace(next, { ...changes, trustedCode: code }, run);
    if (latestCode === null || isSameCode(code, latestCode)) return;
    const { openCount } = get();
    toasts.showToast(
      'This scene’s code replaced your latest code.',
      // As a new draft, so that the scene's own code is kept too.
      () => set({ scene: replaceSceneCode(get().scene, latestCode), trustedCode: latestCode, draft: null }),
      (current) => current.openCount === openCount && isSameCode(current.trustedCode, code),
    );
  }

  function resume(suspended: Workspace): void {
    const { state, run, isPlaying, isTrusted } = inheritParentCode(suspended);
    switchWithCode(state, isTrusted, { playing: isPlaying }, run);
    if (state.draft && state.scene !== suspended.state.scene) drafts.saveOpenScene();
  }

  /** Another tab may have changed the workspace's draft. The undo history and the run then no longer apply. */
  function reconcileWithDraft(workspace: Workspace, { scene, preset, isTrusted }: Draft): Workspace {
    const { state } = workspace;
    if (scene === state.scene || JSON.stringify(scene) === JSON.stringify(parseScene(state.scene))) return workspace;
    const { workspaceId, parent, draft, audit } = state;
    return {
      state: createState(scene, { workspaceId, parent, draft, preset, audit }),
      run: createRunState(scene),
      isPlaying: workspace.isPlaying,
      isTrusted,
    };
  }

  async function loadWorkspace(id: string): Promise<Workspace | undefined> {
    const workspace = await cache.load(id);
    const draft = workspace?.state.draft && (await drafts.read(workspace.state.draft).catch(() => undefined));
    return draft ? reconcileWithDraft(workspace, draft) : workspace;
  }

  function returnToParent(): void {
    const { parent } = get();
    if (!parent) return;
    shareCodeWithParent(captureWorkspace());
    resume(cache.getRecent(parent.workspaceId)!);
  }

  /** A scene with no `link` cannot be reloaded from its URL, so it is saved as a draft. */
  function openAndPersist(scene: Scene, fields: Partial<WorkingState>, changes?: Partial<LabState>): void {
    switchWorkspace(createState(scene, fields), changes);
    if (!fields.link) drafts.saveOpenScene();
  }

  store.subscribe((_, previous) => {
    const { workspaceId, draft, replayed, screen } = get();
    if (workspaceId !== previous.workspaceId) return;
    // A stored workspace must name its draft, or a reload after a crash would show the scene from before the edits.
    if (draft !== previous.draft) saveWorkspace();
    // The audit is of the user's scene, and never of its replay.
    if (replayed && screen === 'audit' && previous.screen !== 'audit') returnToParent();
  });

  return {
    saveWorkspace,
    returnToParent,

    /** Calls `listener` just before another scene is opened, until the function that it returns is called. */
    onBeforeOpen(listener: () => void): () => void {
      leaveListeners.add(listener);
      return () => void leaveListeners.delete(listener);
    },

    /** Opens a validated scene from a file, and shows its lanes. */
    openScene: (scene: Scene): void => openAndPersist(scene, {}, { filesToOpen: null, screen: 'lanes' }),

    /** Opens a scene that can be reloaded from `source`, and so gets no draft until it is edited. */
    openLinked: (scene: Scene, source: Partial<Pick<WorkingState, 'preset' | 'link' | 'file'>>): void =>
      switchWorkspace(createState(scene, source)),

    openPreset(name: string): void {
      const preset = findPreset(name);
      if (preset) switchWorkspace(createState(preset.scene, { preset: name }));
    },

    /** Opens a replay or a counterexample, with the current scene, or the one that it came from, as its parent. */
    openChild(scene: Scene, fields: Partial<Pick<WorkingState, 'link' | 'replayed'>>): void {
      const { workspaceId, parent, scene: current } = get();
      openAndPersist(
        scene,
        { ...fields, parent: parent ?? { workspaceId, title: current.title } },
        { screen: 'lanes' },
      );
      saveWorkspace();
    },

    async openDraft(id: string): Promise<void> {
      try {
        shareCodeWithParent(captureWorkspace());
        const draft = await drafts.read(id);
        const workspace = get().draft === id ? captureWorkspace() : await cache.findByDraft(id);
        if (!workspace || workspace.state.parent)
          switchWithCode(createState(draft.scene, { draft: id, preset: draft.preset }), draft.isTrusted);
        else resume({ ...reconcileWithDraft(workspace, draft), isPlaying: get().playing });
      } catch (error) {
        set({ notice: `That scene was not opened: ${getErrorMessage(error)}.` });
      }
    },

    /** Resolves to false if no workspace with this id is kept. It resumes paused if `canPlay` is false. */
    async resumeWorkspace(id: string, canPlay = true): Promise<boolean> {
      shareCodeWithParent(captureWorkspace());
      const workspace = await loadWorkspace(id);
      if (!workspace) return false;
      let { state } = workspace;
      if (state.parent) {
        const parentId = state.parent.workspaceId;
        const parent = parentId === get().workspaceId ? captureWorkspace() : await loadWorkspace(parentId);
        if (parent) cache.retain(parent);
        else state = { ...state, parent: null, replayed: null };
      }
      resume({ ...workspace, state, isPlaying: workspace.isPlaying && canPlay });
      return true;
    },

    /** Changes a workspace whether it is open or suspended. */
    updateWorkspace(id: string, changes: Partial<WorkingState>): void {
      if (id === get().workspaceId) return set(changes);
      const workspace = cache.getRecent(id);
      if (workspace) cache.save({ ...workspace, state: { ...workspace.state, ...changes } });
    },

    setAuditSettings(audit: WorkingState['audit']): void {
      auditSettings.save(get().scene, audit);
      set({ audit });
    },

    async removeDraft(id: string): Promise<void> {
      await drafts.remove(id);
      await cache.removeByDraft(id);
    },

    restoreDraft: (id: string): void => drafts.restore(id),
  };
}
