import type { MouseEvent } from 'react';
import { createAddress } from '../store/address.ts';
import { NAV_ITEMS } from './nav-items.ts';
import { useLab, useLabStore } from './use-lab.ts';

/** The links to the main views, and to the guide. */
export function MainNav() {
  return (
    <nav className="main-nav" aria-label="Views">
      {NAV_ITEMS.map((item) => (
        <ScreenLink key={item.screen} {...item} />
      ))}
      <a href="?guide">Guide</a>
    </nav>
  );
}

function ScreenLink({ screen, label }: (typeof NAV_ITEMS)[number]) {
  const { state, actions } = useLabStore();
  // Audit has two screens: the open scene, and the user's own game.
  const isCurrent = useLab(({ screen: current }) => (current === 'game' ? 'audit' : current) === screen);
  // Subscribes to the scene's identity alone, so that `href` is not rebuilt on every frame.
  useLab(({ preset, draft, link }) => draft ?? link ?? preset);
  const { href } = createAddress({ ...state.getState(), screen }, new URL(location.href));
  function handleClick(event: MouseEvent): void {
    // With a modifier key, the browser opens `href` in another tab or window.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!isCurrent) actions.set({ screen });
  }
  return (
    <a href={href} aria-current={isCurrent ? 'page' : undefined} onClick={handleClick}>
      {label}
    </a>
  );
}
