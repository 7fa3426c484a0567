import { type ComponentType } from 'react';
import { LazyBoundary } from './controls/LazyBoundary.tsx';
import { useActions } from './use-lab.ts';
import { loadOnRender } from './controls/load-on-render.tsx';

/**
 * Creates a component that is fetched on first render, to keep the initial bundle small. `name` begins its load error
 * message.
 */
export function createLazyComponent<Props extends object>(name: string, load: () => Promise<ComponentType<Props>>) {
  const Component = loadOnRender(async () => ({ default: await load() }));
  const notice = `${name} could not be loaded. Reload the page to try again.`;
  return function LazyComponent(props: Props) {
    const { set } = useActions();
    return (
      <LazyBoundary onError={() => set({ notice })}>
        <Component {...props} />
      </LazyBoundary>
    );
  };
}
