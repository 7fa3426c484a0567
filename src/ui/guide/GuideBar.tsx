import { browserStorage } from '../../store/storage.ts';
import icon from '../icon.svg';
import { NAV_ITEMS } from '../nav-items.ts';

/** Returns the URL of `screen` for the scene that this tab last had open, or for the default scene. */
function createLabUrl(screen: string): string {
  const url = new URL(browserStorage.loadInTab('address') || location.pathname, location.href);
  url.searchParams.delete('embed');
  if (screen === 'lanes') url.searchParams.delete('view');
  else url.searchParams.set('view', screen);
  return url.href;
}

/** The lab's top bar, with Guide as the current item. */
export function GuideBar() {
  return (
    <header className="toolbar row head">
      <span className="brand row">
        <img src={icon} alt="" width="20" height="20" />
        Collision Lab
      </span>
      <nav className="main-nav" aria-label="Views">
        {NAV_ITEMS.map(({ screen, label }) => (
          <a key={screen} href={createLabUrl(screen)}>
            {label}
          </a>
        ))}
        <a href="?guide" aria-current="page">
          Guide
        </a>
      </nav>
    </header>
  );
}
