/** Toasts: transient confirmations, optionally with an undo action. */
import type { StoreApi } from 'zustand/vanilla';
import type { LabState, Toast } from './state.ts';

export type ToastActions = ReturnType<typeof createToastActions>;

export function createToastActions({ getState: get, setState: set, subscribe }: StoreApi<LabState>) {
  let nextId = 0;
  subscribe(() => {
    const toasts = get().toasts.filter(({ canUndo }) => canUndo?.(get()) ?? true);
    if (toasts.length < get().toasts.length) set({ toasts });
  });

  return {
    /** Removes earlier toasts, except those that can undo a different action. */
    showToast(text: string, undo?: Toast['undo'], canUndo?: Toast['canUndo']): void {
      const others = get().toasts.filter((other) => other.undo && (other.canUndo || other.text !== text));
      set({ toasts: [...others, { id: nextId++, text, undo, canUndo }] });
    },

    dismissToast: (id: number): void => set({ toasts: get().toasts.filter((toast) => toast.id !== id) }),
  };
}
