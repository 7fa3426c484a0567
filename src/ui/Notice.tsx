import { TriangleAlert, X } from 'lucide-react';
import { useEffect } from 'react';
import type { Toast } from '../store/state.ts';
import { Button } from './controls/Button.tsx';
import { IconButton } from './controls/IconButton.tsx';
import { useActions, useLab } from './use-lab.ts';

export function Notice() {
  const notice = useLab((state) => state.notice);
  const { set } = useActions();
  if (!notice) return null;
  return (
    <div className="notice row" role="alert">
      <TriangleAlert aria-hidden />
      <p className="grow">{notice}</p>
      <IconButton label="Dismiss" icon={X} onClick={() => set({ notice: null })} />
    </div>
  );
}

const TOAST_TIMEOUT_MS = 3000;
const UNDO_TIMEOUT_MS = 15_000;
/** Older toasts stay queued until fewer than this many are visible. */
const MAX_TOASTS = 3;

/** Transient confirmations of the user's actions. */
export function Toasts() {
  const toasts = useLab((state) => state.toasts);
  return (
    <output className="toasts">
      {toasts.slice(-MAX_TOASTS).map((toast) => (
        <ToastRow key={toast.id} {...toast} />
      ))}
    </output>
  );
}

function ToastRow({ id, text, undo }: Toast) {
  const { dismissToast } = useActions();
  useEffect(() => {
    const timer = setTimeout(() => dismissToast(id), undo ? UNDO_TIMEOUT_MS : TOAST_TIMEOUT_MS);
    return () => clearTimeout(timer);
  }, [id, undo, dismissToast]);
  function handleUndo(): void {
    dismissToast(id);
    undo?.();
  }
  return (
    <span className="toast row">
      {text}
      {undo && <Button label="Undo that" onClick={handleUndo} />}
    </span>
  );
}
