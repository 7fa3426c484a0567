import { Tooltip } from 'radix-ui';
import { useState, type ReactElement, type ReactNode } from 'react';
import { getPortalContainer } from './portal-container.ts';

interface HintProps extends Pick<Tooltip.TooltipProps, 'open' | 'onOpenChange'> {
  text: string;
  children: ReactElement;
}

/** A tooltip that opens on hover and on focus. */
export function Hint({ text, children, ...state }: HintProps) {
  return (
    <Tooltip.Root {...state}>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal container={getPortalContainer()}>
        <Tooltip.Content className="hint" sideOffset={6} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

/** Text with a tooltip that also opens on a tap, since a touch screen has no hover. */
export function Term({ help, children }: { help: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Hint text={help} open={isOpen} onOpenChange={setOpen}>
      <button
        className="term"
        onClick={(event) => {
          // By default a click closes the tooltip.
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </button>
    </Hint>
  );
}
