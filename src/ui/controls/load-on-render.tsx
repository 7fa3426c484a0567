import { useEffect, useState, type ComponentType } from 'react';

type LoadResult<Props> = { Component: ComponentType<Props> } | { error: unknown };

/**
 * Returns a component that renders nothing until `load` resolves, and throws if it rejects. React's `lazy` would suspend
 * instead, and React delays the end of a suspension until 300 ms after its start, however soon the module arrives.
 */
export function loadOnRender<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  let loading: Promise<LoadResult<Props>> | undefined;
  let loaded: LoadResult<Props> | undefined;

  async function loadComponent(): Promise<LoadResult<Props>> {
    try {
      loaded = { Component: (await load()).default };
    } catch (error) {
      loaded = { error };
    }
    return loaded;
  }

  return function LoadedOnRender(props: Props) {
    const [result, setResult] = useState(loaded);
    useEffect(() => void (loading ??= loadComponent()).then(setResult), []);
    if (!result) return null;
    if ('error' in result) throw result.error;
    return <result.Component {...props} />;
  };
}
