/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/role-has-required-aria-props -- A native option has no room for an explanation, and Radix adds the missing attributes. */
import { Check, ChevronDown } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useId, useRef, useState } from 'react';
import type { ChoiceOption } from '../../support/options.ts';
import { Term } from './Hint.tsx';
import { getPortalContainer } from './portal-container.ts';

export interface ChoiceGroup {
  label?: string;
  items: { value: string; label: string; explanation?: string }[];
}

export interface ChoiceProps {
  label: string;
  value: string;
  /** The text of the closed menu. It defaults to the selected item's label. */
  triggerLabel?: string;
  groups: ChoiceGroup[];
  onChange(value: string): void;
}

/** Built on a menu that is not modal, because Radix's Select hides the whole page from screen readers while it is open. */
export function Choice({ label, value, triggerLabel, groups, onChange }: ChoiceProps) {
  const selectedItem = groups.flatMap((group) => group.items).find((item) => item.value === value);
  const [isOpen, setOpen] = useState(false);
  // A touch on the trigger may start a scroll, so for touch the list opens on click instead of on pointerdown.
  const isTouched = useRef(false);
  return (
    <DropdownMenu.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      <DropdownMenu.Trigger
        className="button choice"
        role="combobox"
        aria-haspopup="listbox"
        aria-label={label}
        onPointerDown={(event) => {
          isTouched.current = event.pointerType === 'touch' && !isOpen;
          if (isTouched.current) event.preventDefault();
        }}
        onClick={() => isTouched.current && setOpen(true)}
      >
        <span className="wrapping">{triggerLabel ?? selectedItem?.label}</span>
        <ChevronDown aria-hidden />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal container={getPortalContainer()}>
        <DropdownMenu.Content className="menu" role="listbox" align="start" sideOffset={4} collisionPadding={8}>
          {groups.map((group, index) => (
            <DropdownMenu.Group key={index} aria-label={group.label}>
              {group.label && (
                <div className="menu-label" aria-hidden>
                  {group.label}
                </div>
              )}
              {group.items.map((item) => (
                <Option
                  key={item.value}
                  item={item}
                  isSelected={item === selectedItem}
                  onSelect={() => item !== selectedItem && onChange(item.value)}
                />
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface OptionProps {
  item: ChoiceGroup['items'][number];
  isSelected: boolean;
  onSelect(): void;
}

function Option({ item: { label, explanation }, isSelected, onSelect }: OptionProps) {
  const id = useId();
  return (
    <DropdownMenu.Item
      ref={isSelected ? focusAfterLayout : undefined}
      className="menu-item"
      role="option"
      aria-describedby={explanation && id}
      aria-selected={isSelected}
      textValue={label}
      onSelect={onSelect}
    >
      {isSelected && <Check aria-hidden className="menu-tick" />}
      {label}
      {/* The option's description, and not a part of its name. */}
      {explanation && (
        <small id={id} aria-hidden>
          {explanation}
        </small>
      )}
    </DropdownMenu.Item>
  );
}

/** The list can scroll to `option` only once it is laid out, one frame after it mounts. */
function focusAfterLayout(option: HTMLElement | null): () => void {
  const frameId = requestAnimationFrame(() => option?.focus());
  return () => cancelAnimationFrame(frameId);
}

/** A labelled menu for a choice option. */
export function ChoiceField({ spec, ...rest }: { spec: ChoiceOption } & Pick<ChoiceProps, 'value' | 'onChange'>) {
  const items = Object.entries(spec.choices).map(([value, label]) => ({ value, label }));
  return (
    <div className="field-head row">
      <Term help={spec.help}>{spec.label}</Term>
      <Choice label={spec.label} groups={[{ items }]} {...rest} />
    </div>
  );
}
