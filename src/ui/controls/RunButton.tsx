import { Play, Square, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Button } from './Button.tsx';
import { discardRepeatedClick } from './repeated-click.ts';

interface RunButtonProps extends Omit<ComponentProps<typeof Button>, 'label' | 'onClick'> {
  isRunning: boolean;
  onRun(): void;
  onCancel(): void;
  label?: string;
  cancelLabel?: string;
  icon?: LucideIcon;
}

/** Starts a task, and cancels it while it runs. `disabled` only prevents the start. */
export function RunButton(props: RunButtonProps) {
  const { isRunning, onRun, onCancel, label = 'Run', cancelLabel = 'Cancel', icon = Play, disabled, ...rest } = props;
  return (
    <Button
      {...rest}
      label={isRunning ? cancelLabel : label}
      icon={isRunning ? Square : icon}
      primary
      disabled={disabled && !isRunning}
      onClickCapture={discardRepeatedClick}
      onClick={() => (isRunning ? onCancel() : onRun())}
    />
  );
}
