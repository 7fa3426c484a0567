import { ChevronLeft, ChevronRight, LayoutGrid } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState } from 'react';
import { presets } from '../../scene/presets.ts';
import { LazyBoundary } from '../controls/LazyBoundary.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { useActions, useLab } from '../use-lab.ts';
import { loadOnRender } from '../controls/load-on-render.tsx';
import './gallery.css';

const Gallery = loadOnRender(() => import('./Gallery.tsx'));

/** The open scene's title, which opens the gallery, and its position in the course once the user has picked a lesson. */
export function Course() {
  const { openPreset, set } = useActions();
  const title = useLab((state) => state.scene.title);
  const presetIndex = useLab((state) => presets.findIndex(({ name }) => name === state.preset));
  const isWelcomeShown = useLab((state) => state.isWelcomeShown);
  const [isOpen, setOpen] = useState(false);
  const renderStepButton = (step: number, direction: string) => {
    const preset = presets[presetIndex + step];
    const label = preset ? `${direction} lesson: ${preset.scene.title}` : `${direction} lesson`;
    return (
      <IconButton
        label={label}
        icon={step < 0 ? ChevronLeft : ChevronRight}
        disabled={!preset}
        onClick={() => openPreset(preset.name)}
      />
    );
  };
  return (
    <div className="course stack">
      <Dialog.Root open={isOpen} onOpenChange={setOpen}>
        <Dialog.Trigger className="button choice" aria-label={`${title}. All presets`}>
          <span className="wrapping">{title}</span>
          <LayoutGrid aria-hidden />
        </Dialog.Trigger>

        {isOpen && (
          <LazyBoundary
            onError={() => {
              setOpen(false);
              set({ notice: 'The gallery could not be loaded. Reload the page to try again.' });
            }}
          >
            <Gallery
              onSelect={(name) => {
                openPreset(name);
                setOpen(false);
              }}
            />
          </LazyBoundary>
        )}
      </Dialog.Root>
      {presetIndex >= 0 && !isWelcomeShown && (
        <div className="course-steps row">
          <span className="faint wrapping grow">
            {presets[presetIndex].scene.lesson?.topic} ·{' '}
            <span className="lesson-number">
              {presetIndex + 1} of {presets.length}
            </span>
          </span>
          {renderStepButton(-1, 'Previous')}
          {renderStepButton(1, 'Next')}
        </div>
      )}
    </div>
  );
}
