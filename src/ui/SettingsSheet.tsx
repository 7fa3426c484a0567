import { useState } from 'react';
import { Button } from './controls/Button.tsx';
import { Settings } from './Settings.tsx';

/** Scrolls past the lesson's text, so that the open sheet cannot cover the first viewport. */
function revealViewports(): void {
  const lanes = document.querySelector('.lanes')!;
  if (lanes.getBoundingClientRect().top > 0) lanes.scrollIntoView();
}

/** In one column, the settings open in the bar at the foot of the window, beside whichever viewport is in view. */
export function SettingsSheet() {
  const [isOpen, setOpen] = useState(false);
  function toggleSheet(): void {
    if (!isOpen) revealViewports();
    setOpen(!isOpen);
  }
  return (
    <>
      <Button label="Settings" aria-expanded={isOpen} onClick={toggleSheet} />
      {isOpen && <Settings />}
    </>
  );
}
