import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Hint } from './Hint.tsx';

export function IconButton({
  label,
  icon: Icon,
  ...rest
}: { label: string; icon: LucideIcon } & ComponentProps<'button'>) {
  return (
    <Hint text={label}>
      <button className="icon-button" aria-label={label} {...rest}>
        <Icon aria-hidden />
      </button>
    </Hint>
  );
}
