import { ChevronDown, type LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { getPortalContainer } from './portal-container.ts';

export interface MenuItem {
  label: string;
  disabled?: boolean;
  onSelect(): void;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  disabled?: boolean;
  items: MenuItem[];
}

/** A button that opens a menu of actions. */
export function Menu({ label, icon: Icon, disabled, items }: MenuProps) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button" disabled={disabled}>
        <Icon aria-hidden />
        <span className="wide-only">{label}</span>
        <ChevronDown aria-hidden className="wide-only" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={getPortalContainer()}>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          {items.map((item) => (
            <DropdownMenu.Item key={item.label} className="menu-item" disabled={item.disabled} onSelect={item.onSelect}>
              {item.label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
