import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Hint } from './Hint.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  label: string;
  icon?: LucideIcon;
  hint?: string;
  primary?: boolean;
  /** A narrow window shows only the icon. */
  compact?: boolean;
}

export function Button({ label, icon: Icon, hint, primary, compact, ...rest }: ButtonProps) {
  const button = (
    <button className={primary ? 'button primary' : 'button'} {...rest}>
      {Icon && <Icon aria-hidden />}
      {compact ? <span className="wide-only">{label}</span> : label}
    </button>
  );
  return hint ? <Hint text={hint}>{button}</Hint> : button;
}
