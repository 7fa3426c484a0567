import type { LucideIcon } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { IconButton } from './IconButton.tsx';
import { discardRepeatedClick } from './repeated-click.ts';

interface PanelProps {
  label: string;
  icon: LucideIcon;
  /** The trigger's visible text, beside its icon. */
  text?: string;
  compact?: boolean;
  side?: 'top' | 'bottom';
  children: ReactNode;
}

/** A button that opens a non-modal popover. */
export function Panel({ label, icon, text, compact, side, children }: PanelProps) {
  return (
    <Popover.Root>
      <Popover.Trigger asChild onClickCapture={discardRepeatedClick}>
        {text ? <Button label={text} icon={icon} compact={compact} /> : <IconButton label={label} icon={icon} />}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="panel"
          aria-label={label}
          side={side}
          align="start"
          sideOffset={6}
          collisionPadding={8}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
