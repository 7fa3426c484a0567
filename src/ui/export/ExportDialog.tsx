/** The shell of every export dialog. Import it only from a lazily loaded component. */
import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useCallback, useState, type ReactNode } from 'react';
import './export.css';
import type { FigurePreview } from './figure-preview.ts';
import { FigureFields, type FigureFieldsProps } from './FigureFields.tsx';

interface ExportDialogProps extends FigureFieldsProps {
  /** The accessible name of the dialog, such as "Export chart". */
  heading: string;
  preview: FigurePreview;
  /** The subject's own fields, shown below the common ones. See `Field` and `FieldGroup`. */
  children?: ReactNode;
  /** The content of the footer, such as `FigureActions`. */
  actions: ReactNode;
  onClose(): void;
}

/** The focused element, or the button of the menu that it is in. */
function findOpener(): HTMLElement | null {
  const buttonId = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return buttonId ? document.getElementById(buttonId) : (document.activeElement as HTMLElement | null);
}

export function ExportDialog({ heading, preview, children, actions, onClose, ...fields }: ExportDialogProps) {
  // Radix returns the focus only to a Dialog.Trigger.
  const [opener] = useState(findOpener);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="export-dialog dialog card"
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
          onInteractOutside={(event) => event.preventDefault()}
        >
          <header className="row">
            <Dialog.Title className="grow">{heading}</Dialog.Title>
            <Dialog.Close className="icon-button" aria-label="Close">
              <X aria-hidden />
            </Dialog.Close>
          </header>
          <Preview {...preview} />
          <div className="export-options stack">
            <FigureFields {...fields} />
            {children}
          </div>
          <footer className="group wrap">{actions}</footer>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

function Preview({ svg, error }: FigurePreview) {
  const attachImage = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(new Blob([svg!], { type: 'image/svg+xml' }));
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [svg],
  );
  return (
    <div className="export-preview" aria-busy={!svg && !error}>
      {svg && <img ref={attachImage} alt="Preview" />}
      {error && <p role="alert">The figure cannot be drawn: {error}.</p>}
    </div>
  );
}
