import type { LabState } from '../store/state.ts';

/** The lab's main views, in the order of the top bar. The guide's bar lists the same. */
export const NAV_ITEMS: { screen: LabState['screen']; label: string }[] = [
  { screen: 'lanes', label: 'Live' },
  { screen: 'edit', label: 'Edit' },
  { screen: 'code', label: 'Code' },
  { screen: 'experiments', label: 'Experiments' },
  { screen: 'audit', label: 'Audit' },
];
