import { useEffect, useEffectEvent } from 'react';

/** Listens on the window for as long as the component is mounted. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
  { capture = false } = {},
): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    window.addEventListener(type, onEvent, { capture });
    return () => window.removeEventListener(type, onEvent, { capture });
  }, [type, capture]);
}
